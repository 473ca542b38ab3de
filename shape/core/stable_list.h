#ifndef SHAPE_CORE_STABLE_LIST_H_
#define SHAPE_CORE_STABLE_LIST_H_

#include <cstddef>
#include <deque>
#include <memory>
#include <utility>

namespace tshape {

// A list whose elements stay where they are as it grows. A plain std::deque
// would not do: moving one allocates, and if that failed inside a StatusOr, the
// process would end.
template <typename T>
class StableList {
 public:
  size_t size() const { return items_->size(); }
  bool empty() const { return items_->empty(); }

  T& operator[](size_t index) { return (*items_)[index]; }
  const T& operator[](size_t index) const { return (*items_)[index]; }
  T& front() { return items_->front(); }
  const T& front() const { return items_->front(); }
  T& back() { return items_->back(); }
  const T& back() const { return items_->back(); }
  auto begin() { return items_->begin(); }
  auto end() { return items_->end(); }
  auto begin() const { return items_->cbegin(); }
  auto end() const { return items_->cend(); }

  T& emplace_back() { return items_->emplace_back(); }
  T& emplace_back(T item) { return items_->emplace_back(std::move(item)); }
  void push_back(T item) { items_->push_back(std::move(item)); }
  void resize(size_t size) { items_->resize(size); }

 private:
  std::unique_ptr<std::deque<T>> items_ = std::make_unique<std::deque<T>>();
};

}  // namespace tshape

#endif  // SHAPE_CORE_STABLE_LIST_H_
