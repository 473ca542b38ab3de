#include "shape/formats/tflite/table.h"

#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace tshape::tflite {

Table Flatbuffer::Root() {
  const absl::string_view header = FromNumber(0, 4);
  return header.empty() ? Table()
                        : TableAt(LoadNumber<uint32_t>(header.data()));
}

auto Flatbuffer::ReadVtable(size_t position) -> Vtable {
  absl::string_view bytes = FromNumber(position, 2);
  if (bytes.empty()) return {};
  const size_t length = LoadNumber<uint16_t>(bytes.data());
  if (length % 2 != 0 || length > size_ - position) return {};
  if (length > bytes.size()) bytes = parts_.From(position, length);
  return {position, bytes.substr(0, length)};
}

const char* Table::FarNumberAt(size_t offset, size_t width) const {
  return flatbuffer_->FromNumber(position_ + offset, width).data();
}

absl::string_view Table::FarElements(Slot slot, size_t width,
                                     size_t extra) const {
  const Extent vector = Vector(slot, width);
  return Bytes(vector, vector.count * width + extra);
}

TableList Table::Tables(Slot slot) const {
  const Extent vector = Vector(slot, 4);
  TableList list;
  list.flatbuffer_ = flatbuffer_;
  list.position_ = vector.position;
  list.entries_ = Bytes(vector, 4 * vector.count);
  return list;
}

}  // namespace tshape::tflite
