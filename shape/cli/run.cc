#include "shape/cli/run.h"

#include <cerrno>
#include <cstring>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/ask.h"
#include "shape/cli/command.h"
#include "shape/cli/commands.h"
#include "shape/cli/completions.h"
#include "shape/cli/user_rules.h"
#include "shape/core/data_type.h"
#include "shape/core/guarded.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/infer/registry.h"
#include "shape/names/printable.h"
#include "shape/notation/convert.h"
#include "shape/save.h"
#include "shape/version.h"
#include "shape/write.h"

// CLI11 is slow to compile, so every command's flags are in this one file.
namespace tshape::cli {
namespace {

constexpr char kExamples[] = R"(Examples:
  tshape infer model.pb --input batch,h,w,3
  tshape infer model.tflite -i 'image=(1, 224, 224, 3)' --all
  tshape infer saved_model/ -i ids=n,seq --value k=5 --format json
  tshape infer model.pb --format html > report.html
  tshape sizes model.pb -i 1,250,250,3
  tshape explain model.tflite scores
  tshape memory model.tflite -i 4,224,224,3
  tshape resize model.tflite -i 4,320,320,3 -o resized.tflite
  tshape annotate model.pb -i 1,224,224,3 -o annotated.pb
  tshape check models/ --strict
  tshape signatures saved_model/
  tshape convert '(None, 3)' --to mlir --dtype float32
  tshape ops --missing

A SHAPE is 1,224,224,3 or [batch,32*k,?] or (None, 3) or 1x224x224x3 or
f32[8,<=96] or tensor<?x3xf32>. [] is a scalar, and * an unknown rank.

Exit status: 0 if done, 1 if the model cannot run with these inputs, 2 for
wrong usage or a bad file.)";

// One value for each use of the flag, taken as it is. CLI11's own lists would
// split `[1,2]`, and swallow the model's name.
CLI::Option* AddRepeated(CLI::App& app, const char* flags,
                         std::vector<std::string>& values, const char* help) {
  return app
      .add_option_function<std::string>(
          flags, [&values](const std::string& one) { values.push_back(one); },
          help)
      ->trigger_on_parse();
}

void AddModel(CLI::App& app, std::string& path) {
  app.add_option("MODEL,--dir", path,
                 "A GraphDef, SavedModel, TFLite or ONNX model, or MLIR module")
      ->type_name("PATH")
      ->required();
}

template <typename Request>
void AddInferenceFlags(CLI::App& app, ModelCommand<Request>& infer) {
  AddModel(app, infer.model);
  AddRepeated(app, "-i,--input", infer.request.inputs.shapes,
              "The shape of an input, or of any tensor")
      ->type_name("[NAME=]SHAPE");
  AddRepeated(app, "--value", infer.request.inputs.values,
              "The elements of a small input")
      ->type_name("NAME=VALUE");
  AddRepeated(app, "--assume", infer.request.inputs.assumptions,
              "A fact about the symbols: 'h % 32 == 0'")
      ->type_name("CONDITION");
  AddRepeated(app, "--bind", infer.request.inputs.bindings,
              "The value of a symbol")
      ->type_name("SYMBOL=N");
  AddRepeated(app, "--output", infer.read.outputs,
              "An output, in place of the model's own")
      ->type_name("NAME");
  app.add_option("--signature,--signature_def", infer.read.signature,
                 "By default serving_default, or the only one")
      ->type_name("KEY");
  app.add_option("--tag-set,--tag_set", infer.read.tags,
                 "By default serve, or the only one")
      ->option_text("TAG,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--strict", infer.request.strict, "Turn warnings into errors");
}

void AddFlags(CLI::App& app, ModelCommand<InferRequest>& infer) {
  AddInferenceFlags(app, infer);
  app.add_flag("--all", infer.all, "List every tensor, and cut no list short");
  AddRepeated(app, "--filter", infer.filter.parts,
              "List tensors whose id, name or op holds TEXT");
}

void AddFlags(CLI::App& app, ModelCommand<SizesRequest>& sizes) {
  AddInferenceFlags(app, sizes);
  app.add_flag("--all", sizes.all, "Cut no list short");
}

void AddFlags(CLI::App& app, ModelCommand<ExplainRequest>& explain) {
  AddInferenceFlags(app, explain);
  app.add_option("TENSOR", explain.request.tensor,
                 "An output's key, or any tensor's id or name")
      ->type_name("NAME");
  app.add_flag("--all", explain.all, "Cut no list short");
}

void AddFlags(CLI::App& app, ModelCommand<MemoryRequest>& memory) {
  AddInferenceFlags(app, memory);
  app.add_flag("--all", memory.all,
               "List every operator, and cut no list short");
}

void AddFlags(CLI::App& app, ModelCommand<CostRequest>& cost) {
  AddInferenceFlags(app, cost);
  app.add_flag("--all", cost.all, "List every operator, and cut no list short");
}

void AddFlags(CLI::App& app, ModelCommand<ResizeRequest>& resize) {
  app.add_option("MODEL", resize.model, "A TFLite or ONNX model")
      ->type_name("PATH")
      ->required();
  AddRepeated(app, "-i,--input", resize.request.options.inputs,
              "The new shape of an input; a name or a ? leaves a size open")
      ->type_name("[NAME=]SHAPE");
  AddRepeated(app, "--bind", resize.request.options.bindings,
              "A size for every input axis that has this name")
      ->type_name("SYMBOL=INTEGER");
  AddRepeated(app, "--output", resize.read.outputs,
              "An output, in place of the model's own; the rest is cut off")
      ->type_name("NAME");
  AddRepeated(app, "--set", resize.request.options.settings,
              "Answer a doubt (resize=scale), or set an operator's input or "
              "option (0:12:1=4,49,8 or 0:9:1=@table.npy)")
      ->type_name("PLACE=VALUES");
  app.add_flag("--guess", resize.request.options.guess,
               "Take the likeliest reading of each doubt");
  app.add_option("--signature", resize.read.signature,
                 "By default serving_default, or the only one")
      ->type_name("KEY");
  app.add_flag("--strict", resize.request.options.strict,
               "Refuse a model that would have a warning");
  app.add_option("-o,--out", resize.request.out, "The file to write")
      ->type_name("PATH")
      ->required();
}

void AddFlags(CLI::App& app, ModelCommand<AnnotateRequest>& annotate) {
  AddInferenceFlags(app, annotate);
  app.add_option("-o,--out", annotate.request.out,
                 "The file to write, or -; a folder, if MODEL is one")
      ->type_name("PATH")
      ->required();
}

void AddFlags(CLI::App& app, CheckCommand& check) {
  app.add_option("PATH", check.request.paths,
                 "Models, and folders to search for them")
      ->type_name("PATH")
      ->required();
  app.add_option("-j,--jobs", check.request.options.jobs,
                 "By default one for each processor")
      ->check(CLI::Range(1, limits::kJobs))
      ->option_text("N");
  app.add_flag("--strict", check.request.options.strict,
               "Turn warnings into errors");
}

void AddFlags(CLI::App& app, SignaturesCommand& signatures) {
  AddModel(app, signatures.model);
}

void AddFlags(CLI::App& app, ConvertCommand& convert) {
  app.add_option("SHAPE", convert.shape, "A shape in any notation")->required();
  app.add_option("--to", convert.to, NotationNames())
      ->type_name("NOTATION")
      ->required();
  app.add_option("--dtype", convert.dtype, "The type of the elements")
      ->type_name("DTYPE");
}

void AddFlags(CLI::App& app, OpsCommand& ops) {
  app.add_flag("--supported", ops.supported, "Name the supported operators");
  app.add_flag("--missing", ops.missing, "Name those that have no rule");
}

void AddFlags(CLI::App& app, CompletionsCommand& completions) {
  app.add_option("SHELL", completions.shell, "The shell to write for")
      ->check(CLI::IsMember(CompletionsCommand::ShellNames()))
      ->required();
}

void AddFlags(CLI::App& app, UserRules& rules) {
  AddRepeated(app, "--rules", rules.files,
              "A file of shape rules for custom operators")
      ->type_name("FILE");
  AddRepeated(app, "--plugin", rules.plugins,
              "A shared library of such rules, whose code is run")
      ->type_name("LIB.so");
}

ValueSyntax ValueOf(const CLI::Option& option) {
  // CLI11 puts the members of a set after the type's name: TEXT:{a,b}.
  const std::pair<std::string, std::string> type =
      absl::StrSplit(option.get_type_name(), ":{");
  const auto& [name, members] = type;
  ValueSyntax value = {
      .name = name,
      .is_path = name == "PATH" || name == "FILE" || name == "LIB.so",
      .choices =
          absl::StrSplit(members, absl::ByAnyChar(",}"), absl::SkipEmpty()),
      .repeats =
          option.get_trigger_on_parse() || option.get_expected_max() > 1};
  if (name == "NOTATION") value.choices = absl::StrSplit(NotationNames(), ", ");
  for (int i = 1; name == "DTYPE" && i < kDataTypeCount; ++i)
    value.choices.emplace_back(DataTypeName(static_cast<DataType>(i)));
  return value;
}

Syntax SyntaxOf(const CLI::App& app) {
  Syntax syntax = {.name = app.get_name(), .help = app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional()) syntax.operands.push_back(ValueOf(*option));
    if (!option->nonpositional()) continue;
    FlagSyntax& flag = syntax.flags.emplace_back(
        FlagSyntax{.help = option->get_description(),
                   .takes_value = option->get_items_expected_max() > 0,
                   .value = ValueOf(*option)});
    for (const std::string& name : option->get_snames())
      flag.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames())
      flag.names.push_back("--" + name);
  }
  for (const CLI::App* command : app.get_subcommands(nullptr))
    syntax.commands.push_back(SyntaxOf(*command));
  return syntax;
}

template <typename Command>
concept UsesRules = requires(Command command, Registry rules, Output output) {
  command.Run(rules, output);
};

constexpr absl::string_view kNoCommand =
    "expected a command, such as infer; see tshape --help";

class Program {
 public:
  // Making every command's flags would take a tenth of a short run.
  enum class Flags : bool { kOfTheCommandGiven, kOfEveryCommand };

  // If `first_word` is a command, the others are not even listed: each would
  // add a twentieth to the shortest run.
  Program(const Console& console, Flags flags, absl::string_view first_word)
      : console_(console), flags_(flags), only_command_(first_word) {
    app_.set_version_flag("--version", absl::StrCat("tshape ", kVersion));
    app_.footer(kExamples);
    app_.get_formatter()->enable_footer_formatting(false);
    app_.require_subcommand(0, 1);
    AddCommands();
    if (!app_.get_subcommands(nullptr).empty()) return;
    only_command_ = "";
    AddCommands();
  }

  void AddCommands() {
    Add("infer", "Infer every tensor's shape, and which sizes are valid",
        infer_, {"text", "json", "html"});
    Add("sizes", "Say which input sizes are valid, and the nearest ones",
        sizes_);
    Add("explain", "Say where sizes come from, and why some are not known",
        explain_);
    Add("memory", "Count the bytes of weights and of live activations", memory_,
        {"text", "json", "csv"});
    Add("cost", "Count the parameters and the multiply-adds", cost_,
        {"text", "json", "csv"});
    Add("resize",
        "Write a TFLite or ONNX model for another batch or resolution",
        resize_);
    Add("annotate", "Write a model with its inferred shapes in it", annotate_);
    Add("check", "Check every signature of many models", check_);
    Add("signatures", "List a model's tag sets and signatures", signatures_);
    Add("convert", "Write a shape in another notation", convert_, {"text"});
    Add("ops", "Count the supported operators of each format", ops_);
    Add("completions", "Write a script that completes these commands",
        completions_, {"text"});
  }

  absl::StatusOr<ExitCode> Run(absl::Span<const char* const> words) {
    try {
      app_.parse(words.size(), words.data());
    } catch (const CLI::Success& request) {
      app_.exit(request, console_.out, console_.err);
      return ExitCode::kDone;
    } catch (const CLI::ParseError& error) {
      return absl::InvalidArgumentError(absl::StrCat(
          absl::StripPrefix(error.what(), "tshape: "), "; ", Advice()));
    }
    return result_;
  }

 private:
  std::string Advice() const {
    const std::vector<CLI::App*> chosen = app_.get_subcommands();
    if (chosen.empty()) return std::string(kNoCommand);
    const CLI::App& command = *chosen.front();
    const std::vector<std::string> extras = command.remaining();
    const bool has_bare_shape =
        !extras.empty() && !extras[0].starts_with("--") &&
        absl::StrContains(extras[0], ',') &&
        command.get_option_no_throw("--input") != nullptr;
    return absl::StrCat(has_bare_shape ? "each shape follows an --input; " : "",
                        "see tshape ", command.get_name(), " --help");
  }

  template <typename Command>
  void Add(const char* name, const char* description, Command& command,
           const std::vector<std::string>& formats = {"text", "json"}) {
    if (!only_command_.empty() && only_command_ != name) return;
    CLI::App& app = *app_.add_subcommand(name, description);
    auto add_flags = [this, &app, &command, formats](size_t = 0) {
      AddFlags(app, command);
      if constexpr (UsesRules<Command>) AddFlags(app, rules_);
      app.add_option("--format", format_, "By default text")
          ->check(CLI::IsMember(formats))
          ->option_text(absl::StrJoin(formats, "|"));
    };
    if (flags_ == Flags::kOfEveryCommand) add_flags();
    app.preparse_callback(std::move(add_flags));
    app.callback([&] {
      // The report gives way to a model that is written to standard output.
      bool gives_way = false;
      if constexpr (requires { command.request.out; })
        gives_way = IsStandardOutput(command.request.out);
      result_ = Execute(
          command,
          {.stream = gives_way ? console_.err : console_.out,
           .aside = console_.err,
           .color = console_.color,
           .progress = console_.err_is_terminal,
           .format = ParseReportFormat(format_).value_or(ReportFormat::kText),
           .rule_flags = rules_.Flags()});
    });
  }

  template <typename Command>
  absl::StatusOr<ExitCode> Execute(const Command& command,
                                   const Output& output) {
    if constexpr (UsesRules<Command>) {
      TSHAPE_ASSIGN_OR_RETURN(const Registry* registry, rules_.Load());
      return command.Run(*registry, output);
    } else {
      return command.Run(output);
    }
  }

  absl::StatusOr<ExitCode> Execute(const ModelCommand<ResizeRequest>& resize,
                                   const Output& output) {
    if (resize.request.options.inputs.empty() &&
        resize.request.options.bindings.empty() && resize.read.outputs.empty())
      return absl::InvalidArgumentError("--input or --output is required");
    return Execute<>(resize, output);
  }

  absl::StatusOr<ExitCode> Execute(const CompletionsCommand& command,
                                   const Output& output) {
    return command.Run(
        SyntaxOf(Program(console_, Flags::kOfEveryCommand, "").app_), output);
  }

  const Console& console_;
  const Flags flags_;
  absl::string_view only_command_;
  CLI::App app_{"Tensor shapes of a model, as formulas of its input sizes.",
                "tshape"};
  std::string format_;
  UserRules rules_;
  ModelCommand<InferRequest> infer_;
  ModelCommand<SizesRequest> sizes_;
  ModelCommand<ExplainRequest> explain_;
  ModelCommand<MemoryRequest> memory_;
  ModelCommand<CostRequest> cost_;
  ModelCommand<ResizeRequest> resize_;
  ModelCommand<AnnotateRequest> annotate_;
  CheckCommand check_;
  SignaturesCommand signatures_;
  ConvertCommand convert_;
  OpsCommand ops_;
  CompletionsCommand completions_;
  absl::StatusOr<ExitCode> result_ = absl::InvalidArgumentError(kNoCommand);
};

}  // namespace

ExitCode Run(absl::Span<const char* const> words, const Console& console) try {
  absl::StatusOr<ExitCode> result = Guarded([&] {
    return Program(console, Program::Flags::kOfTheCommandGiven,
                   words.size() > 1 ? words[1] : "")
        .Run(words);
  });
  if (result.ok() && !console.out.flush()) {
    // A reader that has seen enough, such as `head`, needs no message.
    if (errno == EPIPE) return ExitCode::kBadInput;
    result = absl::UnavailableError(
        absl::StrCat("cannot write the output: ", std::strerror(errno)));
  }
  if (result.ok()) return *result;
  if (IsOutOfMemory(result.status())) throw std::bad_alloc();
  console.err << "tshape: " + Printable(result.status().message()) + "\n";
  return ExitCode::kBadInput;
} catch (const std::bad_alloc&) {
  console.err << "tshape: " << kOutOfMemory << "\n";
  return ExitCode::kBadInput;
}

}  // namespace tshape::cli
