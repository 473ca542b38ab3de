#include <iostream>
#include <string>

#include "CLI/CLI.hpp"
#include "shape/report/inference_json.h"
#include "shape/tshape.h"

int main(int argc, char** argv) {
  std::string path;
  std::string format;
  tshape::ReadOptions read;
  tshape::Inputs inputs;
  CLI::App app;
  CLI::App& infer = *app.require_subcommand(1)->add_subcommand("infer");
  const auto repeated = [&](const char* name, std::vector<std::string>& all) {
    infer
        .add_option_function<std::string>(
            name, [&all](const std::string& one) { all.push_back(one); })
        ->trigger_on_parse();
  };
  infer.add_option("MODEL", path)->required();
  repeated("-i,--input", inputs.shapes);
  repeated("--value", inputs.values);
  repeated("--output", read.outputs);
  infer.add_option("--signature", read.signature);
  infer.add_option("--tag-set", read.tags)->delimiter(',');
  infer.add_option("--format", format)->check(CLI::IsMember({"json"}));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const auto model = tshape::Model::Load(path, read);
  const auto inference = model.ok() ? model->Infer(inputs) : model.status();
  if (!inference.ok()) {
    std::cerr << "tshape: " << inference.status().message() << "\n";
    return 2;
  }
  tshape::WriteJson(*inference, std::cout);
  return inference->has_errors() ? 1 : 0;
}
