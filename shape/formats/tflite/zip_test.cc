#include "shape/formats/tflite/zip.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "shape/formats/tflite/bytes.h"
#include "shape/formats/tflite/json.h"
#include "shape/formats/tflite/testing.h"
#include "shape/testing/seed.h"

namespace tshape::tflite {
namespace {

// Each field is a value and its width.
std::string Record(std::string bytes,
                   std::initializer_list<std::pair<uint64_t, int>> fields) {
  for (const auto& [value, width] : fields) AppendInteger(value, width, bytes);
  return bytes;
}

// All from the directory on, for one file at `start` that takes 10 bytes.
std::string Directory(uint64_t start, bool zip64) {
  constexpr uint64_t kWide = 0xFFFFFFFF;
  std::string entry = Record("PK\1\2", {{0, 8},
                                        {0, 8},
                                        {zip64 ? kWide : 0, 4},
                                        {0, 4},
                                        {1, 2},
                                        {zip64 ? 25 : 0, 2},
                                        {0, 2},
                                        {0, 8},
                                        {zip64 ? kWide : start, 4}}) +
                      "a";
  if (zip64)
    entry = Record(
        entry, {{7, 2}, {1, 2}, {0, 1}, {1, 2}, {16, 2}, {0, 8}, {start, 8}});
  std::string tail = entry;
  if (zip64) {
    tail += Record("PK\6\6", {{44, 8},
                              {0, 4},
                              {0, 8},
                              {1, 8},
                              {1, 8},
                              {entry.size(), 8},
                              {start + 10, 8}});
    tail += Record("PK\6\7", {{0, 4}, {start + 10 + entry.size(), 8}, {1, 4}});
  }
  // The comment looks like the record that it follows.
  return tail +
         Record("PK\5\6", {{0, 4},
                           {1, 2},
                           {1, 2},
                           {entry.size(), 4},
                           {zip64 ? kWide : start + 10, 4},
                           {4, 2}}) +
         "PK\5\6";
}

TEST(ZipTest, MovesOffsetsThatCountFromTheStartOfTheFile) {
  for (const bool zip64 : {false, true}) {
    const std::string file = std::string(110, 'm') + Directory(100, zip64);
    EXPECT_EQ(*ShiftZipDirectory(file, 64), Directory(164, zip64));
    EXPECT_EQ(ShiftZipDirectory(file, uint64_t{1} << 32).ok(), zip64);
  }
}

TEST(ZipTest, MayFollowAModel) {
  const std::string model = *CompileJson(
      JsonModel("tensors: [{shape: [1, 2]}], inputs: [0], outputs: [0]",
                "buffers: [{}]"));
  for (const bool zip64 : {false, true}) {
    const std::string file =
        model + std::string(10, 'm') + Directory(model.size(), zip64);
    EXPECT_EQ(*ShiftZipDirectory(AsSeed("tflite", file), 64),
              Directory(model.size() + 64, zip64));
  }
}

TEST(ZipTest, LeavesAllElse) {
  EXPECT_EQ(*ShiftZipDirectory("", 64), "");
  for (const bool zip64 : {false, true}) {
    const std::string start(110, 'm');
    EXPECT_EQ(*ShiftZipDirectory(start + Directory(0, zip64), 64), "");
    const std::string cut = start + Directory(100, zip64).substr(1);
    EXPECT_EQ(*ShiftZipDirectory(cut, 64), "");
  }
}

}  // namespace
}  // namespace tshape::tflite
