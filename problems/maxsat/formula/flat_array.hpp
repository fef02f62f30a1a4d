// Vectors for the arrays that grow with a formula. Occurrence lists reach them at random, and with millions
// of clauses that is bound by address translation, so large ones ask the system for huge pages.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace cabs::maxsat {

template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    void* const memory = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
    if (is_large(count)) ::madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t count) { ::operator delete(memory, alignment(count)); }

  bool operator==(const HugePageAllocator&) const = default;

 private:
  static constexpr std::size_t huge_page_bytes = std::size_t{1} << 21U;

  static bool is_large(std::size_t count) { return count * sizeof(T) >= 2 * huge_page_bytes; }
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{is_large(count) ? huge_page_bytes : alignof(std::max_align_t)};
  }
};

template <class T>
using FlatArray = std::vector<T, HugePageAllocator<T>>;

}  // namespace cabs::maxsat
