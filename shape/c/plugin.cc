#include "shape/c/plugin.h"

#include <dlfcn.h>

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "shape/c/boundary.h"
#include "shape/c/registry.h"
#include "shape/c/tshape.h"
#include "shape/core/status_macros.h"
#include "shape/infer/registry.h"

namespace tshape {
namespace {

using Additions = std::vector<c::Addition>;

// A library's constructors run once in a process, so what they add is kept.
struct Libraries {
  // A plugin may load another.
  std::recursive_mutex mutex;
  std::map<void*, Additions> constructed;
};

absl::StatusOr<Additions> Open(const std::string& path) {
  static auto* const libraries = new Libraries;
  const std::scoped_lock lock(libraries->mutex);
  Additions additions;
  tshape_registry recorder{.log = &additions};
  const c::Diversion diversion(recorder);

  // Without a slash, dlopen would search the library paths.
  const std::string file = absl::StrContains(path, '/') ? path : "./" + path;
  void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    return absl::InvalidArgumentError(
        absl::StripPrefix(dlerror(), file + ": "));
  additions =
      libraries->constructed.try_emplace(library, additions).first->second;

  if (void* const init = dlsym(library, "tshape_plugin_init")) {
    tshape_status status;
    reinterpret_cast<decltype(&tshape_plugin_init)>(init)(&recorder, &status);
    TSHAPE_RETURN_IF_ERROR(c::ToStatus(status));
  } else if (additions.empty()) {
    return absl::InvalidArgumentError(
        "it has no function tshape_plugin_init, and registers no operator");
  }
  return additions;
}

absl::StatusOr<c::Addition> OpenPlugin(const std::string& path) {
  const absl::StatusOr<Additions> opened = Open(path);
  if (!opened.ok()) {
    return absl::Status(opened.status().code(),
                        absl::StrCat(path, ": ", opened.status().message()));
  }
  return [additions = *opened](Registry& registry) {
    for (const c::Addition& add : additions)
      TSHAPE_RETURN_IF_ERROR(add(registry));
    return absl::OkStatus();
  };
}

}  // namespace

absl::Status LoadPlugin(const std::string& path, Registry& registry) {
  TSHAPE_ASSIGN_OR_RETURN(const c::Addition add, OpenPlugin(path));
  return add(registry);
}

}  // namespace tshape

bool tshape_registry_load_plugin(tshape_registry* registry, const char* path,
                                 tshape_status* status) {
  return tshape::c::Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(path);
    TSHAPE_ASSIGN_OR_RETURN(const tshape::c::Addition add,
                            tshape::OpenPlugin(path));
    return tshape::c::Extend(registry, add);
  });
}
