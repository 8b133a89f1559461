"""From what a user passes as `model` and `channel` to the engine of one language."""

from typing import Any

from zhlm.correction import channels
from zhlm.correction.channels import Channel
from zhlm.correction.en import overlay as english
from zhlm.correction.en.engine import English
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.protocols import Engine, Judge
from zhlm.correction.zh import judges, overlay
from zhlm.correction.zh import model as chinese
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.terms import Mender
from zhlm.io.checks import check_choice
from zhlm.io.container import Container, bundled
from zhlm.lexicon.terms import Terms
from zhlm.lm.model import NgramModel, open_model
from zhlm.lm.storage import KIND as LM_KIND
from zhlm.migrations.correctors import upgraded
from zhlm.segmentation.model import ModelSource

LANGUAGES = {"zh": "corrector", "en": "english"}  # the bundled file of each
CHANNELS = ("learned", "ocr", "simple")


def container_of(source: ModelSource, language: str) -> Container:
    """Return the bundled corrector, a saved one whatever its language, or an overlay with the user's language model."""
    check_choice(language, "language", LANGUAGES)
    if source is None:
        return bundled(LANGUAGES[language])
    if not isinstance(source, NgramModel):
        container = open_model(source)
        container.require(*([overlay.KIND] if language == "zh" else []), english.KIND, LM_KIND)
        if container.kind != LM_KIND:
            return container
        source = NgramModel(container)
    return overlay.of_language_model(source) if language == "zh" else english.of_language_model(source)


def language_of(container: Container) -> str:
    """Return the language of a saved corrector."""
    return "en" if container.kind == english.KIND else "zh"


def engine_of(container: Container, channel: "str | Channel | None", opinion: str | None, cache: bool) -> Engine:
    """Return what finds and judges the edits."""
    container, is_english = upgraded(container), container.kind == english.KIND
    if channel is not None and not callable(channel):
        check_choice(channel, "channel", [name for name in CHANNELS if name != "ocr" or not is_english])
    if is_english:
        if opinion is not None:
            raise ValueError("a second opinion is for Chinese only.")
        return English(container, channel)
    table = "ocr" if channel == "ocr" else "learned"
    model = chinese.default(table) if container.is_bundled else chinese.Model(chinese.knowledge(), table, container)
    if channel == "simple":
        channel = channels.simple(model.settings["margin"])
    judge: Judge[Any] = judges.NoisyChannel(model, channel) if callable(channel) else judges.Ranker(model)
    return Chinese(
        model,
        judge if opinion is None else Opinion(opinion, judge, cache=cache),
        channel if callable(channel) else None,
    )


def mender_of(terms: Terms, engine: Engine, ignore: tuple[str, ...]) -> Mender:
    """Return what protects the terms, and in Chinese corrects toward them."""
    return Mender(terms, engine.model if isinstance(engine, Chinese) and "term" not in ignore else None)


def for_editing(engine: Engine) -> Engine:
    """Return an engine with the same results, for one document that changes little between calls."""
    return (
        Chinese(engine.model, judges.LineCache(engine.judge), engine.channel) if isinstance(engine, Chinese) else engine
    )
