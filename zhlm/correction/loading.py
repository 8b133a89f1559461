"""From what a user passes as `model` and `channel` to the engine of one language."""

from zhlm.correction import channels
from zhlm.correction.channels import Channel
from zhlm.correction.en import engine as english
from zhlm.correction.neural.opinion import Opinion
from zhlm.correction.protocols import DOMAIN, Engine
from zhlm.correction.zh import model as chinese
from zhlm.correction.zh.engine import Chinese
from zhlm.io.checks import check_choice
from zhlm.io.container import Container, bundled
from zhlm.lm.model import KIND as LM_KIND
from zhlm.lm.model import NgramModel, open_model, parts_of
from zhlm.segmentation import model as segmenters
from zhlm.segmentation.model import ModelSource

LANGUAGES = {"zh": "corrector", "en": "english"}  # the bundled file of each
CHANNELS = ("learned", "ocr", "simple")


def container_of(source: ModelSource, language: str) -> Container:
    """Return a saved corrector, whatever its language, or the bundled one with the user's language model in it."""
    check_choice(language, "language", LANGUAGES)
    if source is None:
        return bundled(LANGUAGES[language])
    if not isinstance(source, NgramModel):
        container = open_model(source)
        container.require(*([chinese.KIND] if language == "zh" else []), english.KIND, LM_KIND)
        if container.kind != LM_KIND:
            return container
        source = NgramModel(container)
    base = bundled(LANGUAGES[language])
    if language == "zh" and source.token != "char":
        return base.changed({}, {"segmenter": segmenters.load(source).container.data})
    if language == "en" and source.token == "char":
        raise ValueError("an English corrector needs a model of words, not of characters. Train with token='word'.")
    settings, arrays = parts_of(source).as_part(DOMAIN)
    return base.changed(settings | {"share": 1.0}, arrays)


def language_of(container: Container) -> str:
    """Return the language of a saved corrector."""
    return "en" if container.kind == english.KIND else "zh"


def engine_of(container: Container, channel: "str | Channel | None", opinion: str | None) -> Engine:
    """Return what finds and ranks the edits."""
    is_english = container.kind == english.KIND
    if channel is not None and not callable(channel):
        check_choice(channel, "channel", [name for name in CHANNELS if name != "ocr" or not is_english])
    if is_english:
        if opinion is not None:
            raise ValueError("a second opinion is for Chinese only.")
        return english.English(container, channel)
    model = chinese.open_model(container, "ocr" if channel == "ocr" else "learned")
    return Chinese(
        model,
        channel if callable(channel) else channels.simple(model.margin) if channel == "simple" else None,
        None if opinion is None else Opinion(opinion),
    )
