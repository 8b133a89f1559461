"""Fits the weights of a PosModel: softmax regression over each word's choice of tags, by AdaGrad."""

from libc.math cimport expf, sqrtf
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from zhlm._core.base.trie cimport ABSENT
from zhlm._core.tagging.pos cimport LINE_END, MAX_FEATURES, MAX_TAGS, PosModel, Sentences, Word, release


cdef void _step(
    PosModel model, Word* word, const uint32_t* symbols, int wanted, float* weights, float* squares, float rate
) noexcept nogil:
    """Tag the word as the weights stand, and move them towards the wanted tag if it is on offer."""
    cdef uint32_t slots[MAX_FEATURES]
    cdef float odds[MAX_TAGS]
    cdef const uint8_t* tags = &model.choices[model.starts[word.choice]]
    cdef int k, f, count, best = 0, size = model.starts[word.choice + 1] - model.starts[word.choice]
    cdef float top, total = 0, gradient
    cdef bint offered = False
    word.tag = tags[0]
    if size == 1:
        return
    count = model.features(word, symbols, slots)
    for k in range(size):
        odds[k] = 0
        for f in range(count):
            odds[k] += weights[slots[f] + tags[k]]
        best = k if odds[k] > odds[best] else best
        offered |= tags[k] == wanted
    word.tag, top = tags[best], odds[best]
    if not offered:
        return
    for k in range(size):
        odds[k] = expf(odds[k] - top)
        total += odds[k]
    for k in range(size):
        gradient = (tags[k] == wanted) - odds[k] / total
        if abs(gradient) > 0.005:
            for f in range(count):
                squares[slots[f] + tags[k]] += gradient * gradient
                weights[slots[f] + tags[k]] += rate * gradient / sqrtf(squares[slots[f] + tags[k]])


def learn(
    PosModel model not None,
    list words not None,
    const uint8_t[::1] wanted,
    const uint8_t[::1] hidden,
    float[::1] weights,
    float[::1] squares,
    float rate,
):
    cdef Sentences sentences
    cdef Word* word
    cdef int i
    if not len(words) == wanted.shape[0] == hidden.shape[0]:
        raise ValueError("each word needs one tag and one flag")
    if not model.weights.shape[0] == weights.shape[0] == squares.shape[0]:
        raise ValueError("the weights do not fit the model")
    memset(&sentences, 0, sizeof(Sentences))
    try:
        model.read(words, &sentences)
        for i in range(sentences.count):
            word = &sentences.words[i]
            if word.shape != LINE_END and hidden[word.index]:
                model.offer(word, ABSENT)
        for i in range(sentences.count):
            word = &sentences.words[i]
            if word.shape != LINE_END:
                _step(model, word, sentences.symbols, wanted[word.index], &weights[0], &squares[0], rate)
    finally:
        release(&sentences)
