"""The exceptions."""

from __future__ import annotations

from ._values import Diagnostic, Report


class Error(Exception):
    """Anything that cleave could not do. Test `code` and not the message, whose wording may change."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    @property
    def code(self) -> str:
        """Such as "no-such-map"."""
        return self.diagnostic.code


class InputError(Error, ValueError):
    """A file or a map is damaged, is past a limit, or does not suit the call."""


class OptionError(Error, ValueError):
    """An option, or a settings file, is wrong."""


class NoSuchMap(Error, LookupError):
    """The file has no map of that name, or none at all."""


class FileError(Error, OSError):
    """A file could not be read or written, or was changed meanwhile."""


class CommandError(Error):
    """A command failed on an input or a map. It went on with the others: `report` says what it did."""

    def __init__(self, report: Report) -> None:
        super().__init__(report.errors[0])
        self.args = (report,)
        self.report = report

    def __str__(self) -> str:
        return "\n".join(map(str, self.report.errors))


_BY_CODE: dict[str, type[Error]] = {
    "bad-option": OptionError,
    "bad-settings": OptionError,
    "no-such-map": NoSuchMap,
    "cannot-read": FileError,
    "cannot-write": FileError,
    "changed-file": FileError,
    "system": Error,
    "cancelled": Error,
}


def error_for(diagnostic: Diagnostic) -> Exception:
    if diagnostic.code == "out-of-memory":
        return MemoryError(diagnostic.text)
    return _BY_CODE.get(diagnostic.code, InputError)(diagnostic)


def option_error(option: str, message: str) -> OptionError:
    return OptionError(Diagnostic("error", "bad-option", f"option {option}: {message}", message=message, option=option))
