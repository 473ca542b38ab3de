#include "shape/files/file_parts.h"

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape {
namespace {

constexpr int kBlockBits = 6;

class FilePartsTest : public testing::Test {
 protected:
  FilePartsTest() {
    for (int i = 0; i < 2000; ++i) bytes_ += static_cast<char>(i % 251);
    std::fwrite(bytes_.data(), 1, bytes_.size(), file_);
    std::fflush(file_);
  }
  ~FilePartsTest() override { std::fclose(file_); }

  // They differ from the file's, so that a look at them shows.
  const std::string mapped_ = std::string(2000, 'x');
  std::string bytes_;
  std::FILE* const file_ = std::tmpfile();
};

TEST_F(FilePartsTest, GivesEachRangeAlignedAsInTheFile) {
  for (const size_t length : {1, 7, 64, 300}) {
    for (size_t offset = 0; offset <= bytes_.size() + 1; ++offset) {
      FileParts parts(mapped_, fileno(file_), kBlockBits);
      parts.From(offset / 2, 1);
      const absl::string_view part = parts.From(offset, length);
      ASSERT_EQ(part.size() >= length, offset + length <= bytes_.size());
      if (part.empty()) continue;
      ASSERT_EQ(part, bytes_.substr(offset, part.size()));
      ASSERT_EQ(reinterpret_cast<uintptr_t>(part.data()) % 8, offset % 8);
    }
  }
}

TEST_F(FilePartsTest, CopiesNothingWithoutADescriptor) {
  EXPECT_EQ(FileParts(bytes_).From(5, 1995).data(), bytes_.data() + 5);
  EXPECT_EQ(FileParts(bytes_).From(5, 1996), "");
}

TEST_F(FilePartsTest, KeepsWhatItHasReadOfAFileThatShrinks) {
  FileParts parts(mapped_, fileno(file_), kBlockBits);
  const absl::string_view first = parts.From(0, 4);
  ASSERT_EQ(ftruncate(fileno(file_), 0), 0);
  EXPECT_EQ(parts.From(1024, 4), "");
  EXPECT_EQ(parts.From(0, 4), first);
  EXPECT_TRUE(bytes_.starts_with(first));
}

TEST_F(FilePartsTest, CopiesOverlappingRangesOnlyUpToTheSizeOfTheFile) {
  FileParts parts(mapped_, fileno(file_), kBlockBits);
  EXPECT_NE(parts.From(100, 1500), "");
  EXPECT_EQ(parts.From(200, 1500), "");
  EXPECT_NE(parts.From(100, 1500), "");
}

}  // namespace
}  // namespace tshape
