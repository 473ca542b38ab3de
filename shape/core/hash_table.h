#ifndef SHAPE_CORE_HASH_TABLE_H_
#define SHAPE_CORE_HASH_TABLE_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"

// Hash tables that stay unchanged if an allocation throws. Abseil's are corrupt
// after that, and the standard ones allocate for each element. As with Abseil's
// flat tables, an insertion may move the elements.
namespace tshape {

// A table of strings is searched with a view.
template <typename Key>
using KeyView = std::conditional_t<std::is_same_v<Key, std::string>,
                                   absl::string_view, Key>;

// Open addressing with linear probing. A `Slot` is a key, or a pair of a key
// and a value.
template <typename Key, typename Slot, typename Hash, typename Equal>
class HashTable {
  template <typename Item>
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Slot;
    using difference_type = ptrdiff_t;
    using pointer = Item*;
    using reference = Item&;

    Iterator() = default;
    Iterator(const uint8_t* tag, Item* slot) : tag_(tag), slot_(slot) {}

    Item& operator*() const { return *slot_; }
    Item* operator->() const { return slot_; }
    bool operator==(const Iterator& other) const {
      return slot_ == other.slot_;
    }
    Iterator& operator++() {
      do {
        ++tag_;
        ++slot_;
      } while (*tag_ == kFree);
      if (*tag_ == kEnd) slot_ = nullptr;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator old = *this;
      ++*this;
      return old;
    }

   private:
    const uint8_t* tag_ = nullptr;
    Item* slot_ = nullptr;
  };

 public:
  using value_type = Slot;
  using iterator = Iterator<Slot>;
  using const_iterator = Iterator<const Slot>;

  HashTable() = default;
  HashTable(const HashTable& other) : HashTable() {
    reserve(other.size_);
    insert(other.begin(), other.end());
  }
  HashTable(HashTable&& other) noexcept { swap(other); }
  template <std::input_iterator Input>
  HashTable(Input first, Input last) : HashTable() {
    insert(first, last);
  }
  HashTable& operator=(HashTable other) noexcept {
    swap(other);
    return *this;
  }
  ~HashTable() {
    DestroySlots();
    ::operator delete(static_cast<void*>(slots_));
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  iterator begin() { return First<iterator>(); }
  iterator end() { return {}; }
  const_iterator begin() const { return First<const_iterator>(); }
  const_iterator end() const { return {}; }

  iterator find(const KeyView<Key>& key) { return Find<iterator>(key); }
  const_iterator find(const KeyView<Key>& key) const {
    return Find<const_iterator>(key);
  }
  bool contains(const KeyView<Key>& key) const { return find(key) != end(); }

  std::pair<iterator, bool> insert(Slot slot) {
    return FindOrMake(KeyOf(slot), [&] { return std::move(slot); });
  }
  template <typename Input>
  void insert(Input first, Input last) {
    for (; first != last; ++first) insert(*first);
  }
  template <typename... Arguments>
  std::pair<iterator, bool> emplace(Arguments&&... arguments) {
    return insert(Slot(std::forward<Arguments>(arguments)...));
  }

  // Returns whether it was there.
  bool erase(const KeyView<Key>& key) {
    const iterator found = find(key);
    if (found == end()) return false;
    size_t hole = &*found - slots_;
    std::destroy_at(slots_ + hole);
    // Moves back each later element whose search would now stop at the hole.
    for (size_t i = Next(hole); tags_[i] != kFree; i = Next(i)) {
      const size_t home = HomeOf(Hash()(KeyOf(slots_[i])));
      if (((i - home) & mask_) < ((i - hole) & mask_)) continue;
      Adopt(hole, tags_[i], slots_[i]);
      hole = i;
    }
    tags_[hole] = kFree;
    --size_;
    return true;
  }

  void clear() {
    if (empty()) return;
    // A large table frees its memory, since clearing it again and again would
    // be slow.
    if (capacity() > kMostKeptSlots) return HashTable().swap(*this);
    DestroySlots();
    std::memset(tags_, kFree, capacity());
    size_ = 0;
  }

  void reserve(size_t count) {
    if (count > room_) Grow(count);
  }

  void swap(HashTable& other) noexcept {
    std::swap(slots_, other.slots_);
    std::swap(tags_, other.tags_);
    std::swap(mask_, other.mask_);
    std::swap(size_, other.size_);
    std::swap(room_, other.room_);
  }

 protected:
  template <typename Make>
  std::pair<iterator, bool> FindOrMake(const KeyView<Key>& key, Make make) {
    if (slots_ == nullptr) Grow(1);
    const size_t hash = Hash()(key);
    size_t i = Search(key, hash);
    const bool is_new = tags_[i] == kFree;
    if (is_new) {
      if (size_ == room_) {
        Grow(size_ + 1);
        i = FreePlace(hash);
      }
      ::new (static_cast<void*>(slots_ + i)) Slot(make());
      tags_[i] = TagOf(hash);
      ++size_;
    }
    return {{tags_ + i, slots_ + i}, is_new};
  }

 private:
  // Each slot has a tag. That of a full one holds seven bits of its hash.
  static constexpr uint8_t kFree = 0;
  static constexpr uint8_t kEnd = 1;
  static constexpr uint8_t kFull = 0x80;
  static constexpr size_t kFewestSlots = 8;
  static constexpr size_t kMostKeptSlots = 256;

  static uint8_t TagOf(size_t hash) {
    return static_cast<uint8_t>(hash) | kFull;
  }
  static const Key& KeyOf(const Slot& slot) {
    if constexpr (std::is_same_v<Key, Slot>) {
      return slot;  // NOLINT(bugprone-return-const-ref-from-parameter)
    } else {
      return slot.first;
    }
  }

  size_t capacity() const { return mask_ + 1; }
  size_t Next(size_t i) const { return (i + 1) & mask_; }
  // The slot where the search for `hash` starts. It depends on the capacity;
  // otherwise, filling one table in the iteration order of a larger one would
  // take quadratic time.
  size_t HomeOf(size_t hash) const {
    return (hash * (0x9e3779b97f4a7c16 + mask_) >> 32) & mask_;
  }

  // The slot that has `key`, or else the free one where it belongs.
  size_t Search(const KeyView<Key>& key, size_t hash) const {
    size_t i = HomeOf(hash);
    while (tags_[i] != kFree &&
           !(tags_[i] == TagOf(hash) && Equal()(KeyOf(slots_[i]), key))) {
      i = Next(i);
    }
    return i;
  }

  size_t FreePlace(size_t hash) const {
    size_t i = HomeOf(hash);
    while (tags_[i] != kFree) i = Next(i);
    return i;
  }

  template <typename Result>
  Result Find(const KeyView<Key>& key) const {
    if (empty()) return {};
    const size_t i = Search(key, Hash()(key));
    return tags_[i] == kFree ? Result() : Result(tags_ + i, slots_ + i);
  }

  template <typename Result>
  Result First() const {
    if (empty()) return {};
    Result first(tags_, slots_);
    return *tags_ == kFree ? ++first : first;
  }

  void Adopt(size_t i, uint8_t tag, Slot& from) {
    static_assert(std::is_nothrow_move_constructible_v<Slot>);
    std::construct_at(slots_ + i, std::move(from));
    std::destroy_at(&from);
    tags_[i] = tag;
  }

  // Three quarters of the slots may be full.
  [[gnu::noinline]] void Grow(size_t count) {
    static_assert(alignof(Slot) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    const size_t slots =
        std::bit_ceil(std::max(kFewestSlots, (count * 4 + 2) / 3));
    HashTable grown;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a slot may be a pointer.
    grown.slots_ =
        static_cast<Slot*>(::operator new(slots * (sizeof(Slot) + 1) + 1));
    grown.tags_ = reinterpret_cast<uint8_t*>(grown.slots_ + slots);
    std::memset(grown.tags_, kFree, slots);
    grown.tags_[slots] = kEnd;
    grown.mask_ = slots - 1;
    grown.room_ = slots / 4 * 3;
    for (Slot& slot : *this) {
      const size_t hash = Hash()(KeyOf(slot));
      grown.Adopt(grown.FreePlace(hash), TagOf(hash), slot);
    }
    grown.size_ = std::exchange(size_, 0);
    swap(grown);
  }

  void DestroySlots() {
    if constexpr (!std::is_trivially_destructible_v<Slot>)
      std::destroy(begin(), end());
  }

  // One allocation holds the slots, their tags, and kEnd.
  Slot* slots_ = nullptr;
  uint8_t* tags_ = nullptr;
  size_t mask_ = 0;
  size_t size_ = 0;
  size_t room_ = 0;
};

template <typename Key, typename Hash = absl::Hash<KeyView<Key>>,
          typename Equal = std::equal_to<KeyView<Key>>>
using HashSet = HashTable<Key, Key, Hash, Equal>;

template <typename Key, typename Value>
class HashMap
    : public HashTable<Key, std::pair<Key, Value>, absl::Hash<KeyView<Key>>,
                       std::equal_to<KeyView<Key>>> {
 public:
  template <typename... Arguments>
  auto try_emplace(const KeyView<Key>& key, Arguments&&... arguments) {
    return this->FindOrMake(key, [&] {
      return std::pair<Key, Value>(
          std::piecewise_construct, std::forward_as_tuple(key),
          std::forward_as_tuple(std::forward<Arguments>(arguments)...));
    });
  }

  Value& operator[](const KeyView<Key>& key) {
    return try_emplace(key).first->second;
  }

  const Value& at(const KeyView<Key>& key) const {
    const auto found = this->find(key);
    if (found == this->end()) throw std::out_of_range("HashMap::at");
    return found->second;
  }
};

// Its elements never move.
template <typename Key, typename Value>
using StableHashMap = std::unordered_map<Key, Value, absl::Hash<Key>>;

}  // namespace tshape

#endif  // SHAPE_CORE_HASH_TABLE_H_
