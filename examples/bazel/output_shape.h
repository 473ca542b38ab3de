#ifndef OUTPUT_SHAPE_H_
#define OUTPUT_SHAPE_H_

#include <string>

// The shape of a model's first output, or else why there is none.
std::string OutputShape(const std::string& bytes, const std::string& input);

#endif  // OUTPUT_SHAPE_H_
