"""Files in and out: decoding, atomic writes, lists and tables, the terminal and the model container."""
