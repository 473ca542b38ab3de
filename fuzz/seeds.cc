#include "fuzz/seeds.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tflite/json.h"
#include "shape/notation/proto_text.h"

namespace tshape::fuzz {

absl::StatusOr<std::map<std::string, std::string>> LoadSeeds(
    const std::string& target) {
  std::error_code error;
  const std::filesystem::directory_iterator files("fuzz/seeds/" + target,
                                                  error);
  if (error) return absl::NotFoundError("there are no seeds for " + target);
  std::map<std::string, std::string> seeds;
  for (const std::filesystem::path& path : files) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    const std::string name = path.filename();
    const std::string& text = seeds[name] = contents.str();
    if (name.ends_with(".json")) {
      TSHAPE_ASSIGN_OR_RETURN(seeds[name + ".bin"], tflite::CompileJson(text));
    } else if (name.ends_with(".pbtxt")) {
      const char* message =
          name.starts_with("saved_model") ? "tf.SavedModel" : "tf.GraphDef";
      TSHAPE_ASSIGN_OR_RETURN(seeds[name + ".bin"], TextToWire(text, message));
    }
  }
  return seeds;
}

}  // namespace tshape::fuzz
