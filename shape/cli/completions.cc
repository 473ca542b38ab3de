#include "shape/cli/completions.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "shape/cli/command.h"

namespace tshape::cli {
namespace {

// One word, to any of the three shells.
std::string Quote(absl::string_view text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

// ---- bash

constexpr char kBash[] = R"(# Completions of tshape for bash.
_tshape() {
  local word=$$2 previous=$$3 choices=
  [[ $$previous == = ]] && previous=$${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    $0
  else
    case "$${COMP_WORDS[1]} $$previous" in
$1    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$$choices" -- "$$word")
}
complete -F _tshape tshape
)";

std::string BashOffer(const ValueSyntax& value) {
  if (value.is_path) return "compopt -o default";
  return "choices=" + Quote(absl::StrJoin(value.choices, " "));
}

std::string BashFlagOr(const ValueSyntax& operand, const Syntax& command) {
  ValueSyntax flags;
  for (const FlagSyntax& flag : command.flags)
    for (const std::string& name : flag.names) flags.choices.push_back(name);
  return absl::StrCat("if [[ $word == -* ]]; then ", BashOffer(flags),
                      "; else ", BashOffer(operand), "; fi");
}

std::string Bash(const Syntax& program) {
  ValueSyntax names;
  std::string cases;
  for (const Syntax& command : program.commands) {
    names.choices.push_back(command.name);
    for (const FlagSyntax& flag : command.flags) {
      if (!flag.takes_value) continue;
      for (const std::string& name : flag.names) {
        absl::SubstituteAndAppend(&cases, "      '$0 $1') $2 ;;\n",
                                  command.name, name, BashOffer(flag.value));
      }
    }
    const ValueSyntax operand =
        command.operands.empty() ? ValueSyntax() : command.operands.front();
    absl::SubstituteAndAppend(&cases, "      '$0 '*) $1 ;;\n", command.name,
                              BashFlagOr(operand, command));
  }
  return absl::Substitute(kBash, BashFlagOr(names, program), cases);
}

// ---- zsh

constexpr char kZsh[] = R"(#compdef tshape
_tshape() {
  local curcontext=$$curcontext state state_descr line
  local -A opt_args
  local -a names=($0)
  _arguments -C$1 '1: :->command' '*:: :->arguments' && return
  case $$state:$$line[1] in
    command:*) _describe command names ;;
$2  esac
}
# Loaded from fpath, this file is the function's body; or else it is sourced.
if [[ $$funcstack[1] == _tshape ]]; then _tshape "$$@"; else compdef _tshape tshape; fi
)";

std::string ZshEscape(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
}

std::string ZshOffer(const ValueSyntax& value) {
  std::string action = value.is_path ? "_files" : " ";
  if (!value.choices.empty())
    action = absl::StrCat("(", absl::StrJoin(value.choices, " "), ")");
  return absl::StrCat(":", absl::StrReplaceAll(value.name, {{":", "\\:"}}), ":",
                      action);
}

std::string ZshArguments(const Syntax& command) {
  std::string text;
  const auto add = [&](bool repeats, absl::string_view argument) {
    absl::StrAppend(&text, " \\\n      ",
                    Quote(absl::StrCat(repeats ? "*" : "", argument)));
  };
  for (const FlagSyntax& flag : command.flags) {
    for (const std::string& name : flag.names) {
      const std::string help = absl::StrCat("[", ZshEscape(flag.help), "]");
      add(flag.value.repeats,
          flag.takes_value
              ? absl::StrCat(name, name.starts_with("--") ? "=" : "+", help,
                             ZshOffer(flag.value))
              : name + help);
    }
  }
  for (const ValueSyntax& operand : command.operands)
    add(operand.repeats, ZshOffer(operand));
  return text;
}

std::string Zsh(const Syntax& program) {
  std::string names;
  std::string cases;
  for (const Syntax& command : program.commands) {
    absl::StrAppend(&names, "\n    ", Quote(command.name + ":" + command.help));
    absl::SubstituteAndAppend(&cases, "    arguments:$0) _arguments$1 ;;\n",
                              command.name, ZshArguments(command));
  }
  return absl::Substitute(kZsh, names, ZshArguments(program), cases);
}

// ---- fish

std::string FishOffer(const ValueSyntax& value) {
  if (value.is_path) return " -F";
  if (value.choices.empty()) return " -f";
  return " -f -a " + Quote(absl::StrJoin(value.choices, " "));
}

std::string FishFlags(absl::string_view start, const Syntax& command) {
  std::string lines;
  for (const FlagSyntax& flag : command.flags) {
    lines += start;
    for (absl::string_view name : flag.names) {
      if (absl::ConsumePrefix(&name, "--")) {
        absl::StrAppend(&lines, " -l ", name);
      } else {
        absl::StrAppend(&lines, " -s ", name.substr(1));
      }
    }
    if (flag.takes_value) absl::StrAppend(&lines, " -r", FishOffer(flag.value));
    absl::StrAppend(&lines, " -d ", Quote(flag.help), "\n");
  }
  return lines;
}

std::string Fish(const Syntax& program) {
  constexpr char kFirst[] = "complete -c tshape -n __fish_use_subcommand";
  std::string script =
      "# Completions of tshape for fish.\n" + FishFlags(kFirst, program);
  for (const Syntax& command : program.commands) {
    absl::StrAppend(&script, "\n", kFirst, " -f -a ", command.name, " -d ",
                    Quote(command.help), "\n");
    const std::string start = absl::Substitute(
        "complete -c tshape -n 'contains -- $0 (commandline -opc)[2]'",
        command.name);
    // Files are the default. -F would offer them for every flag's value too.
    if (command.operands.empty()) {
      absl::StrAppend(&script, start, " -f\n");
    } else if (!command.operands.front().is_path) {
      absl::StrAppend(&script, start, FishOffer(command.operands.front()),
                      "\n");
    }
    script += FishFlags(start, command);
  }
  return script;
}

constexpr struct {
  const char* name;
  std::string (*script)(const Syntax& program);
} kShells[] = {{"bash", Bash}, {"zsh", Zsh}, {"fish", Fish}};

}  // namespace

std::vector<std::string> CompletionsCommand::ShellNames() {
  std::vector<std::string> names;
  for (const auto& known : kShells) names.emplace_back(known.name);
  return names;
}

absl::StatusOr<ExitCode> CompletionsCommand::Run(const Syntax& program,
                                                 const Output& output) const {
  for (const auto& known : kShells) {
    if (shell != known.name) continue;
    output.stream << known.script(program);
    return ExitCode::kDone;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "`", shell, "` is not one of ", absl::StrJoin(ShellNames(), ", ")));
}

}  // namespace tshape::cli
