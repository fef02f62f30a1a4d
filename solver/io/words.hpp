#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace cabs {

/// Spaces, tabs and other control characters separate words.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// Takes the first word off `text`. It is empty where none is left.
constexpr std::string_view take_word(std::string_view& text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end && is_blank(*at)) ++at;
  const char* const start = at;
  while (at != end && !is_blank(*at)) ++at;
  text = {at, end};
  return {start, at};
}

std::string_view trim(std::string_view text);

/// The whole word as a finite number in the type's range, or nothing. It may start with a plus sign.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.size() > 1 && word[0] == '+' && word[1] != '-') word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  if constexpr (std::is_floating_point_v<Number>) {
    if (!std::isfinite(value)) return std::nullopt;
  }
  return value;
}

/// A user's text for a message: in quotes, cut short, with all but printable ASCII escaped.
std::string quote(std::string_view text);

}  // namespace cabs
