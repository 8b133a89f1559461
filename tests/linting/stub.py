"""A corrector that knows a few typos and no others, for tests that are not about the model."""

import re
from functools import partial

from zhlm.correction.corrector import Corrector
from zhlm.correction.results import Correction, Edit, apply

SAFE = 0.9  # the least confidence of a safe edit
TYPOS = [  # before, wrong, after, right, confidence, kind, alternatives
    ("", "蓝", "球", "篮", 0.99, "homophone", ("兰",)),
    ("会", "义", "", "议", 0.98, "homophone", ()),
    ("注意", "意", "", "", 0.97, "extra", ()),
    ("图", "", "馆", "书", 0.96, "missing", ()),
    ("高兴", "的", "笑", "地", 0.95, "de", ()),
    ("", "己", "经", "已", 0.7, "shape", ()),  # a doubtful one
]


class Stub(Corrector):
    """Obeys `threshold`, `protect`, `ignore` and `replacements`."""

    def __init__(self, model=None, **options):
        super().__init__(model, **options)
        self._given = model, options

    def __reduce__(self):
        return partial(Stub, self._given[0], **self._given[1]), ()

    def document(self, text):
        options = self._given[1]
        given = super().document(text).edits if options.get("replacements") else []
        edits = [edit for edit in given if edit.kind == "replacement"]
        taken = [found.span() for word in options.get("protect", ()) for found in re.finditer(re.escape(word), text)]
        taken += [(edit.start, edit.end) for edit in edits]
        for before, wrong, after, right, confidence, kind, others in TYPOS:
            if confidence >= (options.get("threshold") or 0) and kind not in options.get("ignore", ()):
                for found in re.finditer(f"(?<={before}){wrong}(?={after})", text):
                    if not any(start < found.end() and found.start() < end for start, end in taken):
                        edits.append(Edit(*found.span(), wrong, right, confidence, kind, others))
        edits.sort(key=lambda edit: (edit.start, edit.end))
        return Correction(text, apply(text, edits), edits)

    __call__ = document

    def is_safe(self, edit):
        return edit.confidence >= SAFE
