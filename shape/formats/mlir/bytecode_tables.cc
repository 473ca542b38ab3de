#include "shape/formats/mlir/bytecode_tables.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "shape/core/status_macros.h"
#include "shape/formats/mlir/byte_reader.h"

namespace tshape::mlir {
namespace {

constexpr uint8_t kIsAligned = 0x80;
constexpr uint8_t kBlobResource = 0;
constexpr absl::string_view kNull("\0", 1);

// A blob that is padded to an alignment, which counts from the file's start.
absl::string_view AlignedBytes(ByteReader& in, uint64_t alignment,
                               uint64_t size, absl::string_view file) {
  if (!std::has_single_bit(alignment)) in.Fail();
  const auto offset = static_cast<uint64_t>(in.position() - file.data());
  in.Bytes(-offset & (alignment - 1));
  return in.Bytes(size);
}

std::pair<Section, absl::string_view> NextSection(ByteReader& in,
                                                  absl::string_view file) {
  const uint8_t header = in.Byte();
  const uint64_t size = in.Varint();
  const uint64_t alignment = (header & kIsAligned) != 0 ? in.Varint() : 1;
  return {static_cast<Section>(header & ~kIsAligned),
          AlignedBytes(in, alignment, size, file)};
}

absl::string_view Pick(const std::vector<absl::string_view>& texts,
                       uint64_t index, ByteReader& in) {
  if (index < texts.size()) return texts[index];
  in.Fail();
  return "";
}

class TableReader {
 public:
  explicit TableReader(absl::string_view file) : tables_{.file = file} {}

  absl::StatusOr<BytecodeTables> Read() && {
    TSHAPE_RETURN_IF_ERROR(ReadSections());
    struct Step {
      Section section;
      absl::string_view content;
      void (TableReader::*read)(ByteReader&);
    };
    constexpr Step kSteps[] = {
        {Section::kStrings, "strings", &TableReader::ReadStrings},
        {Section::kDialects, "dialects", &TableReader::ReadDialects},
        {Section::kEntrySizes, "attributes", &TableReader::ReadEntries},
        {Section::kProperties, "properties", &TableReader::ReadProperties},
        {Section::kResourceSizes, "resources", &TableReader::ReadResources},
    };
    for (const Step& step : kSteps) {
      ByteReader in(ContentOf(step.section));
      (this->*step.read)(in);
      if (!in.ok() || !in.AtEnd()) {
        return Error(in, absl::StrCat("the bytecode's table of ", step.content,
                                      " is missing or damaged"));
      }
    }
    tables_.operations = ContentOf(Section::kOperations);
    return std::move(tables_);
  }

 private:
  absl::Status Error(const ByteReader& in, absl::string_view message) const {
    return ErrorAtByte(tables_.file, in.position(), message);
  }

  // Empty, at the end of the file, if there is no such section.
  absl::string_view ContentOf(Section section) const {
    return sections_[static_cast<size_t>(section)].value_or(
        tables_.file.substr(tables_.file.size()));
  }

  absl::Status ReadSections() {
    ByteReader in(tables_.file);
    if (in.Bytes(kBytecodeMark.size()) != kBytecodeMark) in.Fail();
    const uint64_t version = in.Varint();
    if (version > kNewestBytecode) {
      return absl::InvalidArgumentError(
          absl::StrCat("MLIR bytecode of version ", version, " is newer than ",
                       int{kNewestBytecode},
                       ", the newest that is known; print it as text"));
    }
    tables_.version = static_cast<int>(version);
    // The name of the program that wrote it.
    while (in.Byte() != 0) {
    }
    while (!in.AtEnd()) {
      const auto [section, content] = NextSection(in, tables_.file);
      const auto index = static_cast<size_t>(section);
      if (index >= sections_.size() || sections_[index]) in.Fail();
      if (in.ok()) sections_[index] = content;
    }
    return in.ok() ? absl::OkStatus()
                   : Error(in, "the bytecode is truncated or damaged");
  }

  // The sizes come first, from the last string's on. Each counts a final null.
  void ReadStrings(ByteReader& in) {
    std::vector<uint64_t> sizes(in.Count());
    for (uint64_t& size : sizes) size = in.Varint();
    tables_.strings.reserve(sizes.size());
    for (; !sizes.empty(); sizes.pop_back()) {
      const absl::string_view bytes = in.Bytes(sizes.back());
      if (bytes.empty()) return in.Fail();
      tables_.strings.push_back(bytes.substr(0, bytes.size() - 1));
    }
  }

  // A string, and a flag that the file has from the version `since` on.
  std::pair<absl::string_view, bool> FlaggedString(ByteReader& in, int since) {
    const Flagged index = tables_.version >= since
                              ? in.FlaggedVarint()
                              : Flagged{in.Varint(), false};
    return {Pick(tables_.strings, index.value, in), index.flag};
  }

  void ReadDialects(ByteReader& in) {
    dialects_.resize(in.Count());
    for (absl::string_view& dialect : dialects_) {
      const auto [name, has_version] = FlaggedString(in, kDialectVersions);
      if (name.empty()) return in.Fail();
      dialect = name;
      if (has_version) ReadSection(in, Section::kDialectVersion, tables_.file);
    }
    // The number of all the names.
    if (tables_.version >= kOptionalLocations) in.Varint();
    while (!in.AtEnd()) {
      const absl::string_view dialect = Pick(dialects_, in.Varint(), in);
      for (size_t count = in.Count(); count > 0; --count) {
        const auto [name, was_registered] = FlaggedString(in, kProperties);
        tables_.operation_names.push_back({dialect, name, was_registered});
      }
    }
  }

  void ReadEntries(ByteReader& in) {
    ByteReader data(ContentOf(Section::kEntries));
    const size_t attribute_count = in.Count();
    const size_t type_count = in.Count();
    ReadEntryGroups(in, data, attribute_count, tables_.attributes);
    ReadEntryGroups(in, data, type_count, tables_.types);
    if (!data.ok()) in.Fail();
  }

  void ReadEntryGroups(ByteReader& in, ByteReader& data, size_t total,
                       std::vector<Encoded>& entries) {
    entries.reserve(total);
    while (in.ok() && entries.size() < total) {
      const absl::string_view dialect = Pick(dialects_, in.Varint(), in);
      for (size_t count = in.Count(); count > 0; --count) {
        const auto [size, is_binary] = in.FlaggedVarint();
        const absl::string_view bytes = data.Bytes(size);
        entries.push_back(is_binary
                              ? Encoded{dialect, bytes}
                              : Encoded{"", absl::StripSuffix(bytes, kNull)});
      }
    }
  }

  void ReadProperties(ByteReader& in) {
    if (in.AtEnd()) return;
    tables_.properties.resize(in.Count());
    for (absl::string_view& properties : tables_.properties)
      properties = in.Blob();
  }

  // Those of tools come first, and no attribute refers to them.
  void ReadResources(ByteReader& in) {
    if (in.AtEnd()) return;
    ByteReader data(ContentOf(Section::kResources));
    const uint64_t groups_of_tools = in.Varint();
    for (uint64_t group = 0; !in.AtEnd(); ++group) {
      in.Varint();  // Its owner.
      for (size_t count = in.Count(); count > 0; --count) {
        in.Varint();  // Its key.
        ByteReader resource(data.Bytes(in.Varint()));
        const bool has_data = in.Byte() == kBlobResource && !resource.AtEnd();
        if (group < groups_of_tools) continue;
        tables_.resources.push_back(has_data ? DataOf(resource) : "");
        if (!resource.ok()) in.Fail();
      }
    }
    if (!data.ok()) in.Fail();
  }

  absl::string_view DataOf(ByteReader& resource) const {
    const uint64_t alignment = resource.Varint();
    const uint64_t size = resource.Varint();
    return AlignedBytes(resource, alignment, size, tables_.file);
  }

  BytecodeTables tables_;
  std::array<std::optional<absl::string_view>,
             static_cast<size_t>(Section::kProperties) + 1>
      sections_;
  std::vector<absl::string_view> dialects_;
};

}  // namespace

absl::StatusOr<BytecodeTables> ReadTables(absl::string_view file) {
  return TableReader(file).Read();
}

absl::string_view ReadSection(ByteReader& in, Section expected,
                              absl::string_view file) {
  const auto [section, content] = NextSection(in, file);
  if (section != expected) in.Fail();
  return content;
}

absl::Status ErrorAtByte(absl::string_view file, const char* position,
                         absl::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(
      "byte ", position - file.data(), " of the module: ", message));
}

}  // namespace tshape::mlir
