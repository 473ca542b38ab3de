#include "shape/formats/tensorflow/splicer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/wire.h"
#include "shape/files/file_bytes.h"
#include "shape/prototext/to_wire.h"

namespace tshape::tensorflow {
namespace {

// Each piece costs a system call, so shorter runs are gathered.
constexpr size_t kLongRun = 1 << 14;

}  // namespace

Splicer::Splicer(absl::string_view bytes) : Splicer(bytes, bytes, {}) {}

Splicer::Splicer(absl::string_view text, absl::string_view wire,
                 std::vector<TextMessage> outline)
    : bytes_(text),
      outline_(std::move(outline)),
      known_{{wire, Place::kFile}} {}

std::vector<Splicer::Place> Splicer::Find(Place place, FieldName field) {
  std::vector<Place> found;
  size_t outline = At(place).outline + 1;
  for (absl::string_view rest = Wire(place);;) {
    absl::string_view head = rest;
    const std::optional<WireField> next = ConsumeField(rest);
    if (!next || next->truncated) return found;
    if (next->number != field.number || next->type != WireType::kDelimited)
      continue;
    const absl::string_view whole = head.substr(0, head.size() - rest.size());
    ConsumeVarint(head);
    Known child = {next->payload, place, 0,
                   head.substr(0, next->payload.data() - head.data())};
    child.field = whole;
    if (is_text()) {
      while (outline_[outline].number != field.number)
        outline = outline_[outline].end;
      child.outline = std::exchange(outline, outline_[outline].end);
    }
    found.push_back(static_cast<Place>(known_.size()));
    known_.push_back(child);
  }
}

std::string Splicer::Integer(FieldName field, int64_t value) const {
  if (is_text()) return absl::StrCat(" ", field.name, ": ", value);
  std::string bytes;
  AppendTag(field.number, WireType::kVarint, bytes);
  AppendVarint(value, bytes);
  return bytes;
}

std::string Splicer::String(FieldName field, absl::string_view value) const {
  return is_text() ? absl::StrCat(" ", field.name, ": \"", value, "\"")
                   : Message(field, value);
}

std::string Splicer::Message(FieldName field, absl::string_view fields) const {
  if (is_text()) return absl::StrCat(" ", field.name, " {", fields, " }");
  std::string bytes;
  AppendTag(field.number, WireType::kDelimited, bytes);
  AppendVarint(fields.size(), bytes);
  bytes += fields;
  return bytes;
}

absl::string_view Splicer::Body(Place place) const {
  return is_text() ? outline_[At(place).outline].body : Wire(place);
}

void Splicer::Add(Place place, absl::string_view old, std::string replacement) {
  known_[static_cast<int>(place)].growth +=
      std::ssize(replacement) - std::ssize(old);
  splices_.push_back({old, std::move(replacement)});
}

void Splicer::Replace(Place place, std::string fields) {
  if (is_text()) fields += ' ';
  Add(place, Body(place), std::move(fields));
}

void Splicer::Append(Place place, std::string fields) {
  const absl::string_view body = Body(place);
  if (is_text()) {
    // Where the closing brace has a line of its own, so do the new fields.
    const size_t line = body.rfind('\n') + 1;
    const absl::string_view indent = body.substr(line);
    if (line != 0 && absl::StripAsciiWhitespace(indent).empty()) {
      const bool is_crlf = absl::EndsWith(body.substr(0, line), "\r\n");
      fields = absl::StrCat(" ", fields, is_crlf ? "\r\n" : "\n", indent);
    } else {
      fields += ' ';
    }
  }
  Add(place, body.substr(body.size()), std::move(fields));
}

void Splicer::InsertBefore(Place place, std::string fields) {
  Add(At(place).parent, At(place).field.substr(0, 0), std::move(fields));
}

void Splicer::Remove(Place place) {
  Add(At(place).parent, At(place).field, "");
}

void Splicer::Unwrap(Place outer, Place inner) {
  const absl::string_view field = At(outer).field;
  Known& kept = known_[static_cast<int>(inner)];
  const size_t start = kept.wire.data() - field.data();
  kept.parent = At(outer).parent;
  kept.is_unwrapped = true;
  Add(kept.parent, field.substr(0, start), "");
  Add(kept.parent, field.substr(start + kept.wire.size()), "");
}

std::vector<FileBytes> Splicer::Finish() && {
  for (size_t i = known_.size() - 1; !is_text() && i > 0; --i) {
    const Known& message = known_[i];
    if (message.growth == 0) continue;
    known_[static_cast<int>(message.parent)].growth += message.growth;
    if (message.is_unwrapped) continue;
    std::string length;
    AppendVarint(message.wire.size() + message.growth, length);
    Add(message.parent, message.length, std::move(length));
  }
  splices_.push_back({bytes_.substr(bytes_.size())});
  std::ranges::stable_sort(splices_, {}, [](const Splice& splice) {
    return std::pair(splice.old.data(), splice.old.size());
  });

  std::vector<FileBytes> pieces;
  std::string gathered;
  const auto flush = [&] {
    pieces.push_back(FileBytes::Holding(std::exchange(gathered, {})));
  };
  const char* done = bytes_.data();
  for (const Splice& splice : splices_) {
    const absl::string_view run(done, splice.old.data() - done);
    if (run.size() < kLongRun) {
      gathered += run;
    } else {
      flush();
      pieces.push_back({run});
    }
    gathered += splice.replacement;
    done = splice.old.data() + splice.old.size();
  }
  flush();
  return pieces;
}

}  // namespace tshape::tensorflow
