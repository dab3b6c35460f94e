#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace tumbler::detail {

/// In place of std::stable_sort, which in libstdc++ 12 makes clang warn of a deprecated call.
template <class T, class GetKey>
void SortStably(std::vector<T>& items, GetKey getKey) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(std::invoke(getKey, items[i]), i); });
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const std::size_t i : order) sorted.push_back(std::move(items[i]));
  items = std::move(sorted);
}

}  // namespace tumbler::detail
