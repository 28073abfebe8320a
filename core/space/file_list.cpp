#include "core/space/file_list.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxLists = 1000;

struct Item {
  std::string text;
  SourcePosition position;
};

/// The length of the `$NAME`, `${NAME}` or `$(NAME)` that `text` starts with, and its value.
std::pair<size_t, std::string> variableAt(std::string_view text, const SourcePosition& position) {
  const size_t first = text.starts_with("${") || text.starts_with("$(") ? 2 : 1;
  size_t end = first;
  while (end < text.size() && (std::isalnum(static_cast<unsigned char>(text[end])) || text[end] == '_')) ++end;
  const std::string name(text.substr(first, end - first));
  const char* value = std::getenv(name.c_str());
  if (!value) throw InputError(position, "the environment variable '" + name + "' is not set");
  return {std::min(end + first - 1, text.size()), value};
}

std::vector<Item> itemsOf(const std::string& path) {
  const std::string content = readText(path);
  std::vector<Item> items;
  SourcePosition position{path, 1};
  bool inItem = false;
  bool inQuotes = false;
  for (std::string_view rest = content; !rest.empty();) {
    size_t length = 1;
    if (!inItem && (rest.starts_with("//") || rest[0] == '#')) {
      length = std::min(rest.find('\n'), rest.size());
    } else if (!inItem && rest.starts_with("/*")) {
      if ((length = rest.find("*/", 2)) == std::string_view::npos)
        throw InputError(position, "the comment does not end");
      length += 2;
    } else if (rest[0] == '\n' || (!inQuotes && std::isspace(static_cast<unsigned char>(rest[0]))) ||
               rest.starts_with("\\\n")) {
      inItem = inQuotes = false;
    } else {
      if (!inItem) items.push_back({"", position});
      inItem = true;
      inQuotes ^= rest[0] == '"';
      std::string piece(rest[0] == '"' && !items.back().text.starts_with("+define+") ? 0 : 1, rest[0]);
      if (rest[0] == '$') std::tie(length, piece) = variableAt(rest, position);
      items.back().text += piece;
    }
    position.line += std::count(rest.begin(), rest.begin() + length, '\n');
    rest.remove_prefix(length);
  }
  return items;
}

}  // namespace

void addDefine(std::string_view text, std::map<std::string, std::string>& defines) {
  const size_t equals = text.find('=');
  defines[std::string(text.substr(0, equals))] = equals == std::string_view::npos ? "" : text.substr(equals + 1);
}

void readFileList(const std::string& path, Project& project) {
  if (project.fileLists.size() == maxLists) throw InputError({path}, "file lists name each other without end");
  project.fileLists.push_back(path);
  const std::vector<Item> items = itemsOf(path);
  for (auto item = items.begin(); item != items.end(); ++item) {
    const std::string& text = item->text;
    // Simulators disagree on whether a path starts at the list or at the working directory, so lists do too.
    const auto find = [&](std::string_view name) {
      for (std::string found : {resolvePath(folderOf(path), std::string(name)), std::string(name)})
        if (isFile(found) || isFolder(found)) return found;
      throw InputError(item->position, "'" + std::string(name) + "' does not exist");
    };
    const auto argument = [&]() -> std::string_view {
      if (text.size() > 2) return std::string_view(text).substr(2);
      if (item + 1 == items.end()) throw InputError(item->position, text + " needs a value");
      return (++item)->text;
    };
    if (text.starts_with("+incdir+") || text.starts_with("+define+")) {
      for (const std::string_view part : split(std::string_view(text).substr(8), '+'))
        if (!part.empty())
          text[1] == 'i' ? project.includeFolders.push_back(find(part)) : addDefine(part, project.defines);
    } else if (text.starts_with("-I")) {
      project.includeFolders.push_back(find(argument()));
    } else if (text.starts_with("-D")) {
      addDefine(argument(), project.defines);
    } else if (text == "-f" || text == "-F") {
      readFileList(find(argument()), project);
    } else if (text == "-v" || !(text.starts_with('-') || text.starts_with('+'))) {
      const std::string source = find(text == "-v" ? argument() : text);
      if (!std::ranges::count(project.sources, source)) project.sources.push_back(source);
    } else if (text != "-sv" && text != "-sverilog" && !text.starts_with("+libext+") &&
               !text.starts_with("-timescale=")) {
      throw InputError(item->position,
                       "the option " + text + " is not supported" + (text == "-y" ? "; list the files" : ""));
    }
  }
}

}  // namespace cohort
