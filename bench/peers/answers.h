#ifndef BENCH_PEERS_ANSWERS_H_
#define BENCH_PEERS_ANSWERS_H_

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"

// How agreement.py talks to both sides. A question is a line of words in hex,
// and its answer a line in hex, or `!` for any error.
namespace tshape::bench {

using Question = std::vector<std::string>;
using Answer = absl::StatusOr<std::string>;

inline void AnswerQuestions(Answer (*answer_to)(const Question&)) {
  for (std::string line; std::getline(std::cin, line);) {
    Question question;
    for (const absl::string_view word : absl::StrSplit(line, ' '))
      question.push_back(absl::HexStringToBytes(word));
    const Answer answer = answer_to(question);
    std::cout << (answer.ok() ? absl::BytesToHexString(*answer) : "!") << "\n";
  }
}

}  // namespace tshape::bench

#endif  // BENCH_PEERS_ANSWERS_H_
