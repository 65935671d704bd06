"""Words: for players, in both languages, and from the files that they type."""

import codecs
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")


class Text(NamedTuple):
    """Two `str.format` templates. What users typed goes in `args`, never in a template."""

    en: str
    fr: str
    args: tuple[object, ...] = ()

    def of(self, *args: object) -> "Text":
        return Text(self.en, self.fr, args)

    def said(self, language: Language) -> str:
        template = self.en if language == "en" else self.fr
        return template.format(*(said(arg, language) for arg in self.args))


def said(words: object, language: Language) -> str:
    if isinstance(words, Fraction):
        decimals = f"{float(words):.2f}".rstrip("0").rstrip(".")
        return decimals if language == "en" else decimals.replace(".", ",")
    return words.said(language) if isinstance(words, Text) else str(words)


def plain(words: object) -> Text:
    """The same in both languages."""
    return Text("{}", "{}", (words,))


def dashed(faces: Iterable[int]) -> str:
    return "-".join(map(str, faces))


def decoded(saved: bytes) -> str:
    """The text of a file that someone typed, however their editor saved it."""
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = saved.decode("utf-16", "replace")
    else:
        try:
            text = saved.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = saved.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
