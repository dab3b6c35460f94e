#include "source.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <tumbler/reflect/file.hpp>

#include "engine.hpp"
#include "reflect/shared/mounted_files.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kLongestFile = 1U << 20;
constexpr std::size_t kMostFiles = 256;
// The compiler recurses on each of these, with no limit of its own.
constexpr std::size_t kDeepestBrackets = 64;
constexpr int kLongestExpression = 1000;
constexpr int kLongestElseChain = 200;
constexpr int kDeepestTemplate = 8;

struct Token {
  std::string_view text;
  asETokenClass kind = asTC_UNKNOWN;
  int line = 0;
};

std::string NormalizeText(std::string_view bytes, const std::string& path) {
  if (bytes.find('\0') != std::string_view::npos) Fail({path, ":1: this is not UTF-8 text; save it as that"});
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes.substr(i, 2) != "\r\n") text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text += '\n';
}

/// Without comments and white space.
std::vector<Token> Tokenize(const Engine& engine, std::string_view text) {
  std::vector<Token> tokens;
  for (int line = 1; !text.empty();) {
    asUINT length = 0;
    const asETokenClass kind = engine->ParseToken(text.data(), text.size(), &length);
    const std::string_view word = text.substr(0, std::max(length, 1U));
    if (kind != asTC_COMMENT && kind != asTC_WHITESPACE) tokens.push_back({word, kind, line});
    line += static_cast<int>(std::ranges::count(word, '\n'));
    text.remove_prefix(word.size());
  }
  return tokens;
}

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

void RefuseUnsafeCode(const std::vector<Token>& tokens, const std::string& path) {
  struct Level {
    int length = 0;
    int elses = 0;
  };
  std::vector<Level> levels(1);
  int length = 0;  // Of the expressions that are open, at all levels.
  int arrays = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
    const auto refuse = [&](const char* cause) { Fail({Locate(path.c_str(), tokens[i].line), ": ", cause}); };
    if (word == "**" || word == "**=") refuse("** gives different results on different machines; use Pow");
    if (word == "~" && i != 0 && IsAnyOf(tokens[i - 1].text, {"{", "}", ";", "private", "protected"}) &&
        i + 3 < tokens.size() && tokens[i + 2].text == "(" && tokens[i + 3].text == ")")
      refuse("a class cannot have a destructor, since a rewind would run it");
    if (word == "opAssign" && next == "(" && i != 0 && tokens[i - 1].text != ".")
      refuse("a class cannot have its own opAssign, since saving copies its members as they are");
    if (word == "import" ||
        (word == "shared" && (tokens[i + (next.empty() ? 0 : 1)].kind == asTC_IDENTIFIER ||
                              IsAnyOf(next, {"class", "enum", "interface", "void"}))))
      refuse("scripts cannot share or import code; use #include");

    if (IsAnyOf(word, {"(", "[", "{"})) levels.push_back({length, levels.back().elses});
    if (IsAnyOf(word, {")", "]", "}"}) && levels.size() > 1) levels.pop_back();
    length = IsAnyOf(word, {";", ",", "}"}) ? levels.back().length : length + 1;
    if (word == "else") ++levels.back().elses;
    if (IsAnyOf(word, {";", "}"}) && next != "else")
      levels.back().elses = levels.size() > 1 ? levels[levels.size() - 2].elses : 0;
    arrays = word == "array" || (word == "[" && next == "]") ? arrays + 1
             : IsAnyOf(word, {"<", "]"})                     ? arrays
                                                             : 0;
    if (levels.size() > kDeepestBrackets || length > kLongestExpression ||
        levels.back().elses > kLongestElseChain || arrays > kDeepestTemplate)
      refuse("this is too long or nested too deeply; split it up");
  }
}

/// AngelScript leaves a number or enum with no initial value holding whatever was on the stack, which
/// a rollback changes. This gives each one a zero.
std::string ZeroVariables(const Engine& engine, const std::set<std::string, std::less<>>& zeroable,
                          std::string_view text) {
  struct Level {
    bool mayDeclare = true;
    std::string zero{};  ///< For the declaration that is open here, if any.
  };
  const std::vector<Token> tokens = Tokenize(engine, text);
  std::vector<Level> levels(1);
  std::string code;
  const char* copied = text.data();
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const std::string_view before = tokens[i - 1].text;
    const std::string_view word = tokens[i].text;
    if (IsAnyOf(word, {"(", "[", "{"})) {
      if (word == "{" && before != "=") levels.back().zero.clear();
      levels.push_back({word == "{" || before == "for"});
    }
    if (IsAnyOf(word, {")", "]", "}"}) && levels.size() > 1) levels.pop_back();
    Level& level = levels.back();
    if (word == ";") level.zero.clear();
    if (tokens[i].kind != asTC_IDENTIFIER || !level.mayDeclare) continue;
    if (i >= 2 && tokens[i - 2].text == "typedef") continue;
    if (before == "bool") {
      level.zero = " = false";
    } else if (IsAnyOf(before, {"int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32",
                                "uint64", "float", "double"})) {
      level.zero = " = 0";
    } else if (zeroable.contains(before)) {
      std::size_t first = i - 1;
      while (first >= 2 && tokens[first - 1].text == "::" && tokens[first - 2].kind == asTC_IDENTIFIER)
        first -= 2;
      level.zero = " = ";
      for (; first < i; ++first) level.zero += tokens[first].text;
      level.zero += "(0)";
    } else if (before != ",") {
      continue;
    }
    if (!IsAnyOf(tokens[i + 1].text, {",", ";"})) continue;
    const char* end = word.data() + word.size();
    code.append(std::exchange(copied, end), end).append(level.zero);
  }
  return code.append(copied, text.data() + text.size());
}

/// Whether any variable or parameter may be called `self`.
bool MayHideSelf(const std::vector<Token>& tokens) {
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i].text != "self" || tokens[i + 1].text == ".") continue;
    const std::string_view before = tokens[i - 1].text;
    if (tokens[i - 1].kind == asTC_IDENTIFIER || IsAnyOf(before, {"in", "out", "inout", "&", "@", "auto"}) ||
        (before == "," && IsAnyOf(tokens[i + 1].text, {"=", ";"})))
      return true;
  }
  return false;
}

/// Whether the tokens go `Component . vector +=`, or the like.
bool ChangesVector(const Schema& schema, std::span<const Token> tokens) {
  if (tokens.size() < 4 || tokens[1].text != "." || !IsAnyOf(tokens[3].text, {"+=", "-=", "*=", "/="}))
    return false;
  const ValueType* component = schema.Find(tokens[0].text);
  const FieldInfo* field = component != nullptr ? component->FindField(tokens[2].text) : nullptr;
  return field != nullptr && !field->transient && IsVector(*field->type);
}

/// `self.Transform` is most of what scripts say, and each call of an accessor costs a tenth of a small
/// Update. This turns it into `self_Transform`, a global that means the same. It also has `.position +=` work
/// on what the getter lends, as `.position.x +=` does, which saves the setter.
std::string ShortenSelf(const Engine& engine, std::string_view text) {
  const std::vector<Token> tokens = Tokenize(engine, text);
  std::string code;
  std::size_t copied = 0;
  const auto replace = [&](std::string_view word, std::string_view with) {
    const auto start = static_cast<std::size_t>(word.data() - text.data());
    code.append(text.substr(copied, start - copied)).append(with);
    copied = start + word.size();
  };
  for (std::size_t i = 1; i + 3 < tokens.size(); ++i) {
    // An assignment may have to add the component.
    if (tokens[i].text != "self" || tokens[i + 1].text != "." || IsAnyOf(tokens[i - 1].text, {".", "::"}) ||
        tokens[i + 3].text == "=")
      continue;
    const std::string shortcut = std::string("self_").append(tokens[i + 2].text);
    if (engine->GetGlobalPropertyIndexByName(shortcut.c_str()) < 0) continue;
    replace(tokens[i].text, shortcut);
    replace(tokens[i + 1].text, "");
    replace(tokens[i + 2].text, "");
    if (ChangesVector(engine.schema, std::span(tokens).subspan(i + 2)))
      replace(tokens[i + 4].text, std::string("get_").append(tokens[i + 4].text).append("()"));
  }
  return code.append(text.substr(copied));
}

class Includer {
 public:
  Includer(const Engine& engine, const SourceReader& reader, std::vector<SourceFile>& files)
      : m_engine(engine), m_reader(reader), m_files(files) {
    for (asUINT i = 0; i < engine->GetEnumCount(); ++i)
      m_zeroable.emplace(engine->GetEnumByIndex(i)->GetName());
  }

  void Run(const std::string& path) {
    Add(path, "");
    for (std::size_t i = 0; i < m_files.size(); ++i) Scan(i);
    for (SourceFile& file : m_files) file.code = ZeroVariables(m_engine, m_zeroable, file.code);
    const auto hidesSelf = [this](const SourceFile& file) {
      return MayHideSelf(Tokenize(m_engine, file.code));
    };
    if (std::ranges::any_of(m_files, hidesSelf)) return;
    for (SourceFile& file : m_files) file.code = ShortenSelf(m_engine, file.code);
  }

 private:
  void Add(const std::string& path, const std::string& origin) {
    if (std::ranges::find(m_files, path, &SourceFile::path) != m_files.end()) return;
    if (m_files.size() == kMostFiles)
      Fail({origin, "a script may include ", std::to_string(kMostFiles), " files"});
    m_files.push_back({path});
    try {
      m_files.back().bytes = m_reader.Read(path);
    } catch (const Error& error) {
      Fail({origin, error.what()});
    }
  }

  void Scan(std::size_t index) {
    const std::string path = m_files[index].path;
    const std::string text = NormalizeText(*m_files[index].bytes, path);
    const std::vector<Token> tokens = Tokenize(m_engine, text);
    RefuseUnsafeCode(tokens, path);
    std::string code = text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const std::string origin =
          tokens[i].text == "#" ? Locate(path.c_str(), tokens[i].line).append(": ") : "";
      if (tokens[i].text == "typedef" || (tokens[i].text == "enum" && i + 1 < tokens.size()))
        m_zeroable.emplace(tokens[std::min(i + (tokens[i].text == "enum" ? 1 : 2), tokens.size() - 1)].text);
      if (origin.empty()) continue;
      if (i + 2 >= tokens.size() || tokens[i + 1].text != "include" || tokens[i + 2].line != tokens[i].line ||
          tokens[i + 2].kind != asTC_VALUE || !tokens[i + 2].text.starts_with('"'))
        Fail({origin, "the only directive is #include \"file\""});
      const std::string_view quoted = tokens[i + 2].text;
      std::string name(quoted.substr(1, quoted.size() - 2));
      std::ranges::replace(name, '\\', '/');
      if (PathFromUtf8(name).has_root_path()) Fail({origin, "give the path relative to this file"});
      const std::string included =
          PathToUtf8((PathFromUtf8(path).parent_path() / PathFromUtf8(name)).lexically_normal());
      if (LeavesMounts(m_engine.schema, path, included)) Fail({origin, quoted, " leaves the mounted files"});
      Add(included, origin);
      std::fill(code.begin() + (tokens[i].text.data() - text.data()),
                code.begin() + (quoted.data() + quoted.size() - text.data()), ' ');
    }
    m_files[index].code = std::move(code);
  }

  const Engine& m_engine;
  const SourceReader& m_reader;
  std::vector<SourceFile>& m_files;
  std::set<std::string, std::less<>> m_zeroable;  ///< Enums, and typedefs, which are all of numbers.
};

}  // namespace

std::string SourceReader::Read(const std::string& path) const {
  const bool isMounted = m_library && m_library->IsMounted(path);
  std::string bytes = isMounted ? m_library->ReadBytes(path) : ReadFile(PathFromUtf8(path), kLongestFile);
  if (bytes.size() > kLongestFile)
    Fail({path, ": a script may have ", std::to_string(kLongestFile), " bytes"});
  return bytes;
}

void ReadSources(const Engine& engine, const SourceReader& reader, const std::string& path,
                 std::vector<SourceFile>& files) {
  Includer(engine, reader, files).Run(path);
}

std::string WithoutOwnSpace(std::string text) {
  for (std::size_t at = 0; (at = text.find(kOwnSpace, at)) != std::string::npos;) {
    const bool isQualifier = text.compare(at + kOwnSpace.size(), 2, "::") == 0;
    if (isQualifier) text.erase(at, kOwnSpace.size() + 2);
    at += isQualifier ? 0 : kOwnSpace.size();
  }
  return text;
}

bool HaveChanged(const SourceReader& reader, const std::vector<SourceFile>& files) {
  return std::ranges::any_of(files, [&reader](const SourceFile& file) {
    try {
      return reader.Read(file.path) != file.bytes;
    } catch (const Error&) {
      return file.bytes.has_value();
    }
  });
}

}  // namespace tumbler::detail::script
