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

Table Flatbuffer::TableAt(size_t position) {
  Table table;
  const absl::string_view bytes = FromNumber(position, 4);
  if (bytes.empty()) return table;
  const size_t start = position - LoadNumber<int32_t>(bytes.data());
  absl::string_view vtable = FromNumber(start, 2);
  if (vtable.empty()) return table;
  const size_t length = LoadNumber<uint16_t>(vtable.data());
  if (length > vtable.size()) vtable = parts_.From(start, length);
  if (length % 2 != 0 || length > size_ - start || vtable.empty()) {
    is_broken_ = true;
    return table;
  }
  table.flatbuffer_ = this;
  table.position_ = position;
  table.at_hand_ = bytes.substr(0, size_ - position);
  table.vtable_ = {vtable.data(), length};
  return table;
}

const char* Table::FarNumberAt(size_t offset, size_t width) const {
  return flatbuffer_->FromNumber(position_ + offset, width).data();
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
