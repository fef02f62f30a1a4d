#pragma once

// The two kinds of line in a TSPLIB file: keywords, and the data of a section (Reinelt, "TSPLIB 95").

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cabs/solver/io/input.hpp"

namespace cabs::tsplib {

/// A line such as `DIMENSION : 52` or `node_coord_section`.
struct Keyword {
  std::string name;       ///< in upper case
  std::string_view rest;  ///< what follows the name and any colon
  bool has_colon = false;

  /// Nothing where the line does not start with a letter.
  static std::optional<Keyword> of(std::string_view line);

  bool opens_section() const { return name.ends_with("_SECTION"); }

  /// One of the keywords that say how to read the data.
  bool is_setting() const;

  /// The first word of `rest`, in upper case.
  std::string value() const;
};

/// A whole number, also in a form such as 59.0 or 1e+007.
std::optional<std::int64_t> parse_whole(std::string_view word);

/// The same, for a word that has already been read as this double.
std::optional<std::int64_t> as_whole(double value, std::string_view word);

/// As NumPy, R, MATLAB and JavaScript write it.
bool is_infinity(std::string_view word);

/// Reads a file with one line of look-ahead. It skips blank lines and lines that start with `#`.
class Scanner {
 public:
  explicit Scanner(Input& input) : input_(input) {}

  /// The next line, trimmed. It is empty at the end.
  std::string_view line();

  /// The next line of the present section. It is empty where a keyword or the end follows.
  std::string_view row();

  /// The next word of the present section, whatever the line breaks. It is empty at the section's end.
  std::string_view word();

  /// Makes the rest of the present line the next to be read.
  void put_back(std::string_view rest) { unread_ = rest; }

 private:
  Input& input_;
  std::string_view unread_;
};

}  // namespace cabs::tsplib
