#include "bench/models/model_file.h"

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <ios>
#include <string>

#include "absl/strings/string_view.h"

namespace tshape::bench {

int64_t ModelFile::size() const {
  auto total = static_cast<int64_t>(bytes.size());
  for (const Hole& hole : holes) total += hole.size;
  return total;
}

void ModelFile::Prepend(const std::string& head) {
  bytes.insert(0, head);
  for (Hole& hole : holes) hole.before += head.size();
}

void ModelFile::AppendZeros(int64_t count) {
  if (count < kLeastHole) {
    bytes.append(count, '\0');
    return;
  }
  // Only a byte after it makes a hole part of a file.
  holes.push_back({bytes.size(), count - 1});
  bytes.push_back('\0');
}

bool ModelFile::WriteTo(const std::string& path) const {
  std::ofstream out(path, std::ios::binary);
  const absl::string_view all = bytes;
  size_t written = 0;
  for (const Hole& hole : holes) {
    out << all.substr(written, hole.before - written);
    out.seekp(hole.size, std::ios::cur);
    written = hole.before;
  }
  out << all.substr(written);
  return out.flush().good();
}

}  // namespace tshape::bench
