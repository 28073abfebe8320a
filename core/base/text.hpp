#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cohort {

std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at runs of white space.
std::vector<std::string_view> words(std::string_view text);
std::string_view trim(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);

/// A whole decimal integer, or nothing.
std::optional<int64_t> parseInteger(std::string_view text);

/// The number that the text starts with, or 0.
int64_t leadingNumber(std::string_view text);

/// `*` matches any run and `?` any character. Brackets are literal, since property names hold indices.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// Quoted for a POSIX shell, if it needs to be.
std::string shellWord(const std::string& text);

bool isIdentifier(std::string_view text);

/// "; did you mean 'x'?" when a known name is close to `name`, else "".
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

/// "1 variant", "1,620 variants".
std::string counted(size_t count, std::string_view singular, std::string_view plural = {});
std::string withCommas(size_t number);

}  // namespace cohort
