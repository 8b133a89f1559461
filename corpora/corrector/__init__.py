"""The steps that build dicts/corrector.zhlm; corpora/corrector/build.py runs them."""
