"""The steps that build dicts/corrector.zhlm; corpora/corrector.py runs them."""
