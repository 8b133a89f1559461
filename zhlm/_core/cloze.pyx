"""A small feed-forward network that rates each character for a gap, from the characters on both sides.

Products are summed as integers, so the result is the same on every processor.
"""

cimport cython

from zhlm._core.store cimport BOS, EOS, UNK

cdef float LOG10_E = 0.4342945
cdef float LARGEST = 8191  # of an activation: 1024 products with 8-bit weights still fit in 32 bits


cdef inline void _quantize(const float* values, int n, Vector* vector) noexcept nogil:
    cdef float top = 1e-6, factor
    cdef int i
    for i in range(n):
        top = max(top, values[i] if values[i] > 0 else -values[i])
    vector.scale, factor = top / LARGEST, LARGEST / top
    for i in range(n):
        vector.values[i] = <int16_t><int32_t>(values[i] * factor)


cdef inline float _output(const Layer* layer, const Vector* vector, int row) noexcept nogil:
    cdef const int16_t* weights = layer.weights + <size_t>row * layer.inputs
    cdef int32_t total = 0
    cdef int i
    for i in range(layer.inputs):
        total += weights[i] * vector.values[i]
    return total * vector.scale * layer.scales[row] + layer.biases[row]


cdef inline void _outputs(const Layer* layer, const Vector* vector, float* out) noexcept nogil:
    """Do `_output` for every row, four at a time so that each load of the vector serves four."""
    cdef const int16_t* weights
    cdef int32_t a, b, c, d
    cdef int row, i, n = layer.inputs
    for row in range(0, layer.outputs, 4):
        weights, a, b, c, d = layer.weights + row * n, 0, 0, 0, 0
        for i in range(n):
            a += weights[i] * vector.values[i]
            b += (weights + n)[i] * vector.values[i]
            c += (weights + 2 * n)[i] * vector.values[i]
            d += (weights + 3 * n)[i] * vector.values[i]
        out[row], out[row + 1], out[row + 2], out[row + 3] = a, b, c, d
    for row in range(layer.outputs):
        out[row] = out[row] * vector.scale * layer.scales[row] + layer.biases[row]


@cython.final
cdef class Cloze:
    def __cinit__(self, embedding, layers):
        cdef int k
        self._arrays, self.depth = [], len(layers)
        if not 2 <= self.depth <= MAX_LAYERS:
            raise ValueError("the network has the wrong depth")
        self._layer(&self.embedding, embedding[0], embedding[1], embedding[1])
        for k in range(self.depth):
            self._layer(&self.layers[k], layers[k][0], layers[k][1], layers[k][2])
            if k and (self.layers[k].inputs != self.layers[k - 1].outputs or self.layers[k].inputs % 4):
                raise ValueError("the network's layers do not fit together")
        self.reach = self.layers[0].inputs // (2 * self.embedding.inputs)
        if self.layers[0].inputs != 2 * self.reach * self.embedding.inputs or self.embedding.outputs <= EOS:
            raise ValueError("the network's input has the wrong size")

    cdef int _layer(
        self, Layer* layer, const int16_t[:, ::1] weights, const float[::1] scales, const float[::1] biases
    ) except -1:
        if not 0 < weights.shape[0] == scales.shape[0] == biases.shape[0] or not 0 < weights.shape[1] <= MAX_WIDTH:
            raise ValueError("a layer of the network has the wrong shape")
        self._arrays.append((weights, scales, biases))
        layer[0] = Layer(&weights[0, 0], &scales[0], &biases[0], weights.shape[1], weights.shape[0])
        return 0

    cdef void gap(self, const int32_t* ids, int n, int i, Vector* state) noexcept nogil:
        """Read the characters around ids[i] into `state`."""
        cdef float values[MAX_WIDTH]
        cdef int k, j, width = self.embedding.inputs
        cdef int32_t token
        for k in range(2 * self.reach):
            j = i - self.reach + k + (k >= self.reach)
            token = BOS if j < 0 else EOS if j >= n else ids[j] if ids[j] < self.embedding.outputs else UNK
            for j in range(width):
                values[k * width + j] = self.embedding.weights[token * width + j] * self.embedding.scales[token]
        for k in range(self.depth - 1):
            _quantize(values, self.layers[k].inputs, state)
            _outputs(&self.layers[k], state, values)
            if k + 2 < self.depth:
                for j in range(self.layers[k].outputs):
                    values[j] = max(values[j], <float>0)
        _quantize(values, self.layers[self.depth - 1].inputs, state)

    cdef float fill(self, const Vector* state, int32_t character) noexcept nogil:
        """Return about log10 p(character fills the gap). A character without a row is one of 100 like it."""
        cdef const Layer* last = &self.layers[self.depth - 1]
        if character < last.outputs:
            return LOG10_E * _output(last, state, character)
        return LOG10_E * _output(last, state, UNK) - 2

    def __call__(self, const int32_t[::1] ids, int i):
        cdef Vector state
        cdef int j
        if not 0 <= i < ids.shape[0] or any([ids[j] < 0 for j in range(ids.shape[0])]):
            raise ValueError("an index is out of range")
        self.gap(&ids[0], ids.shape[0], i, &state)
        return self.fill(&state, ids[i])
