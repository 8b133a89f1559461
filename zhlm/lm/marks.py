"""The three tokens that every vocabulary starts with."""

UNK, BOS, EOS = MARKS = ("<unk>", "<s>", "</s>")
UNK_ID, BOS_ID, EOS_ID = range(3)
LOG_ZERO = -99.0  # how ARPA files write log10(0)
