#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace cabs::cli {

/// Writes at once, without a buffer. Throws `std::system_error`.
void write_standard_output(std::string_view text);

/// Standard output for a run, which a reader that has stalled must not hold up.
class Backlog {
 public:
  void add(std::string_view text) { text_ += text; }

  /// Writes until the reader has taken nothing for `patience`, and says whether all is written.
  /// Throws `std::system_error`, and then forgets the text.
  bool flush(std::chrono::milliseconds patience = {});

 private:
  std::string text_;
};

/// A file that is whole at every moment: new text goes to a neighbour, which then takes its name.
/// A device or a pipe cannot be replaced, and is written in place. "-" is standard output.
class OutputFile {
 public:
  /// Throws `std::system_error` where the path cannot be written.
  explicit OutputFile(std::string name);

  bool is_replaceable() const { return replaceable_; }

  /// Throws `std::system_error`, and then leaves the old file as it was.
  void write(const std::function<void(std::ostream&)>& writer) const;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path path_;
  std::filesystem::path draft_;
  bool replaceable_ = false;
};

}  // namespace cabs::cli
