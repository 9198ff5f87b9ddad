"""A Help as completions for bash, zsh and fish."""

import re
from shlex import quote

from help_text import Entry, Help


def function_name(page: Help) -> str:
    return "_" + "_".join(page.call).replace("-", "_")


def bash_function(page: Help) -> list[str]:
    # An empty reply falls back on file names, unless that is switched off.
    lines = [f"{function_name(page)}() {{",
             "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words="]
    if page.commands:
        lines += ["    ((COMP_CWORD == 1)) || case ${COMP_WORDS[1]} in",
                  *(f"    {command.call[-1]}) {function_name(command)}; return ;;" for command in page.commands),
                  "    esac"]
    lines += ["    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}",
              "    [[ $word != = ]] || word=",
              "    case $before in"]
    for flag in page.flags:
        if flag.value:
            offer = "" if flag.takes_path else f"compopt +o default; words={quote(' '.join(flag.words))} "
            lines.append(f"    {' | '.join(flag.names)}) {offer};;")
    names = quote(" ".join(name for flag in page.flags for name in flag.names))
    commands = quote(" ".join(command.call[-1] for command in page.commands))
    return [*lines, f"    *) if [[ $word == -* ]]; then words={names}; else words={commands}; fi ;;", "    esac",
            '    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")', "}"]


def bash(page: Help) -> str:
    lines = [line for part in [*page.commands, page] for line in bash_function(part)]
    return "\n".join([*lines, f"complete -o default -F {function_name(page)} {page.call[0]}", ""])


def zsh_specs(flag: Entry) -> list[str]:
    def escaped(text: str) -> str:
        return re.sub(r"([][:\\])", r"\\\1", text)

    action = "_files" if flag.takes_path else f"({' '.join(flag.words)})" if flag.words else " "
    value = f":{escaped(flag.value)}:{action}" if flag.value else ""
    specs = []
    for name in flag.names:
        joint = "" if not flag.value else "=" if name.startswith("--") else "+"
        rivals = "*" if flag.repeats else f"({' '.join(flag.names)})"
        specs.append(quote(f"{rivals}{name}{joint}[{escaped(flag.help)}]{value}"))
    return specs


def zsh_function(page: Help) -> list[str]:
    specs = [spec for flag in page.flags for spec in zsh_specs(flag)]
    specs += ["'1:command:->command'", "'*::argument:->argument'"] if page.commands else ["'*:file:_files'"]
    lines = [f"{function_name(page)}() {{", "    local context state state_descr line", "    local -A opt_args",
             " \\\n        ".join(["    _arguments -s", *specs])]
    if page.commands:
        commands = " ".join(quote(f"{command.call[-1]}:{command.summary}") for command in page.commands)
        lines += [f"    local commands=({commands})",
                  "    case $state in",
                  "    command) _describe command commands ;;",
                  f"    argument) _call_function - {function_name(page)}_$words[1] ;;",
                  "    esac"]
    return [*lines, "}"]


def zsh(page: Help) -> str:
    lines = [line for part in [*page.commands, page] for line in zsh_function(part)]
    return "\n".join([f"#compdef {page.call[0]}", *lines, f'{function_name(page)} "$@"', ""])


def fish_flags(page: Help, start: str) -> list[str]:
    lines = []
    for flag in page.flags:
        words = [start, *(f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in flag.names)]
        if flag.value:
            words.append("-r -F" if flag.takes_path else "-x")
        if flag.words:
            words.append(f"-a {quote(' '.join(flag.words))}")
        lines.append(" ".join([*words, f"-d {quote(flag.help)}"]))
    return lines


def fish(page: Help) -> str:
    start = f"complete -c {page.call[0]}"
    first = f"{start} -n __fish_use_subcommand" if page.commands else start
    lines = fish_flags(page, first)
    for command in page.commands:
        name = command.call[-1]
        lines.append(f"{first} -f -a {name} -d {quote(command.summary)}")
        lines += fish_flags(command, f"{start} -n 'contains -- {name} (commandline -opc)[2]'")
    return "\n".join([*lines, ""])
