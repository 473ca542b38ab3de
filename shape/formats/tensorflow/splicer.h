#ifndef SHAPE_FORMATS_TENSORFLOW_SPLICER_H_
#define SHAPE_FORMATS_TENSORFLOW_SPLICER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "shape/files/file_bytes.h"
#include "shape/formats/tensorflow/fields.h"
#include "shape/prototext/to_wire.h"

namespace tshape::tensorflow {

// Changes some messages of a protobuf file, binary or text, and keeps every
// other byte. Either form is read as the wire format.
class Splicer {
 public:
  // A message in the file.
  enum class Place : int32_t { kFile };

  // `bytes` must outlive the splicer and its pieces.
  explicit Splicer(absl::string_view bytes);
  // `wire` and `outline` are what TextToWire made of `text`.
  Splicer(absl::string_view text, absl::string_view wire,
          std::vector<TextMessage> outline);

  absl::string_view Wire(Place place) const { return At(place).wire; }
  // The messages that a field holds. Our schema must have the field.
  std::vector<Place> Find(Place place, FieldName field);

  // One field, in the file's form. Fields are joined by concatenation.
  std::string Integer(FieldName field, int64_t value) const;
  // `value` needs no escapes.
  std::string String(FieldName field, absl::string_view value) const;
  std::string Message(FieldName field, absl::string_view fields) const;

  // Nothing else may be changed in a message that is replaced, nor in the last
  // field of one that is appended to.
  void Replace(Place place, std::string fields);
  void Append(Place place, std::string fields);
  // Only in a binary file. These change the message that holds `place`. What
  // is added at one spot keeps the order of the calls.
  void InsertBefore(Place place, std::string fields);
  void Remove(Place place);
  // Puts the fields of `inner`, with their changes, in place of the message
  // `outer` that it lies in. Nothing else in `outer` may be changed.
  void Unwrap(Place outer, Place inner);

  // The new file. Long runs of old bytes are not copied.
  std::vector<FileBytes> Finish() &&;

 private:
  struct Known {
    absl::string_view wire;
    Place parent;
    // In a text file, an index into `outline_`.
    size_t outline = 0;
    // In a binary file, the bytes that hold its length, and the change to that.
    absl::string_view length;
    int64_t growth = 0;
    // In a binary file, all of the field that holds it.
    absl::string_view field = {};
    bool is_unwrapped = false;
  };

  struct Splice {
    absl::string_view old;
    std::string replacement;
  };

  bool is_text() const { return !outline_.empty(); }
  const Known& At(Place place) const { return known_[static_cast<int>(place)]; }
  absl::string_view Body(Place place) const;
  void Add(Place place, absl::string_view old, std::string replacement);

  absl::string_view bytes_;
  std::vector<TextMessage> outline_;
  // Each comes after its parent.
  std::vector<Known> known_;
  std::vector<Splice> splices_;
};

}  // namespace tshape::tensorflow

#endif  // SHAPE_FORMATS_TENSORFLOW_SPLICER_H_
