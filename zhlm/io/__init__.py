"""Files in and out: decoding, atomic writes, tables, pairs and the model container."""
