#include "shape/analysis/resize/doubts.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "shape/analysis/resize/axes.h"
#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/step.h"
#include "shape/analysis/resize/workspace.h"

namespace tshape::resize {
namespace {

std::string Gives(const Axes& axes, const Hole& hole, const Reading& reading) {
  if (hole.topic == Topic::kNumber || reading.note == hole.was)
    return reading.note;
  if (!reading.can_be_written() && hole.topic != Topic::kSame) return "";
  const std::string values = axes.Show(reading.values);
  return absl::StrCat(
      reading.values.size() == 1 ? values.substr(1, values.size() - 2) : values,
      reading.note.empty() ? "" : ", ", reading.note);
}

}  // namespace

std::vector<Doubt> GroupDoubts(const Workspace& work,
                               const std::vector<OpenHole>& holes) {
  std::vector<Doubt> doubts;
  std::map<std::string, size_t> groups;
  // By node and topic, and then by doubt.
  std::map<std::pair<std::string, Topic>, std::map<size_t, std::vector<int>>>
      axes;
  for (const auto& [site, hole] : holes) {
    std::string key(NameOf(hole.topic));
    for (const Reading& reading : hole.readings)
      absl::StrAppend(&key, " ", reading.name);
    const Remark where = RemarkOn(work.graph, site, "");
    const auto [group, is_new] = groups.try_emplace(key, doubts.size());
    if (is_new) {
      const bool is_list =
          hole.was.starts_with('[') && hole.readings[0].values.size() == 1;
      doubts.push_back(
          {.topic = std::string(NameOf(hole.topic)),
           .question = std::string(QuestionOf(hole.topic)),
           .op = where.op,
           .was = absl::StrCat(
               SubjectOf(hole.topic), " ",
               is_list ? hole.was.substr(1, hole.was.size() - 2) : hole.was,
               hole.axis == Hole::kNoAxis
                   ? ""
                   : absl::StrCat(" on axis ", hole.axis))});
      for (const Reading& reading : hole.readings) {
        doubts.back().answers.push_back(
            {reading.name, std::string(MeaningOf(reading.convention)),
             Gives(work.axes, hole, reading),
             reading.can_be_written() ? reading.name : ""});
      }
    }
    std::vector<std::string>& nodes = doubts[group->second].nodes;
    if (nodes.empty() || nodes.back() != where.node)
      nodes.push_back(where.node);
    axes[{where.node, hole.topic}][group->second].push_back(hole.axis);
  }
  // A node that has several doubts of one topic needs its axes named.
  std::vector<std::vector<std::string>> subjects(doubts.size());
  for (const auto& [key, by_doubt] : axes) {
    for (const auto& [doubt, its_axes] : by_doubt) {
      if (by_doubt.size() == 1) subjects[doubt].push_back(key.first);
      for (const int axis :
           by_doubt.size() == 1 ? std::vector<int>() : its_axes)
        subjects[doubt].push_back(axis == Hole::kNoAxis
                                      ? key.first
                                      : absl::StrCat(key.first, ".", axis));
    }
  }
  for (size_t i = 0; i < doubts.size(); ++i) {
    const std::string& topic = doubts[i].topic;
    const std::string subject =
        std::ranges::count(doubts, topic, &Doubt::topic) == 1
            ? topic
            : absl::StrJoin(subjects[i], ",");
    for (Doubt::Answer& answer : doubts[i].answers) {
      if (!answer.flag.empty())
        answer.flag = absl::StrCat("--set ", subject, "=", answer.flag);
    }
  }
  return doubts;
}

Remark ToRemark(const Doubt& doubt) {
  std::vector<std::string> flags;
  for (const Doubt::Answer& answer : doubt.answers) {
    if (!answer.flag.empty()) flags.push_back(answer.flag);
  }
  return {doubt.nodes[0], doubt.op, doubt.question,
          absl::StrCat("say what is meant with ", absl::StrJoin(flags, " or ")),
          /*is_doubt=*/true};
}

}  // namespace tshape::resize
