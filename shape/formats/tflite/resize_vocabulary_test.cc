#include "shape/formats/tflite/resize_vocabulary.h"

#include "gtest/gtest.h"

namespace tshape::tflite {
namespace {

TEST(ResizeVocabularyTest, NamesShowWhoseThePaddingIs) {
  const auto read = [](const char* name) {
    return kResizeVocabulary.read_names("", name);
  };
  EXPECT_TRUE(read("model/conv2d/Relu;model/conv2d/Conv2D1").has_own_padding);
  EXPECT_TRUE(read("a/Relu;a/Conv2D;zero_padding2d/Pad_1").has_fused_padding);
  for (const char* name :
       {"a/Conv2D;b/Pad", "model/tf.nn.convolution/convolution",
        "PartitionedCall:0", ""})
    EXPECT_FALSE(read(name).has_own_padding) << name;
}

}  // namespace
}  // namespace tshape::tflite
