#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/ecs/world.hpp>
#include <tumbler/ui/font_system.hpp>
#include <tumbler/ui/localization_system.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Slots = std::vector<std::string>;
using testing::ElementsAre;

class Localization : public testing::Test {
 public:
  Localization() {
    texts.AddTable("en", R"({"play": "Play", "quit": "Quit", "gift": "{0} gives {1} a gift",
                             "coins": {"=0": "No coins", "one": "{count} coin", "other": "{count} coins"}})");
    texts.AddTable("fr", R"({"play": "Jouer", "gift": "{1} reçoit un cadeau de {0}"})");
  }

  /// The form that each count takes, with a space between them.
  std::string GetForms(const char* code, std::initializer_list<double> counts) {
    texts.AddTable(code, R"({"form": {"zero": "zero", "one": "one", "two": "two", "few": "few",
                                      "many": "many", "other": "other"}})");
    texts.SetLanguage(code);
    std::string forms;
    for (const double count : counts)
      forms.append(forms.empty() ? "" : " ").append(texts.TranslateCount("form", count));
    return forms;
  }

  void Name(const std::string& table) { world.SetResource(Languages{(folder / table).string()}); }

  LocalizationSystem texts;
  TempFolder folder;
  World world;
};

TEST_F(Localization, FrenchChangesALabelWhileAnUntranslatedOneStaysEnglish) {
  EXPECT_EQ(texts.Translate("play"), "Play");
  const std::uint64_t revision = texts.GetRevision();
  texts.SetLanguage("fr");
  EXPECT_GT(texts.GetRevision(), revision);
  EXPECT_EQ(texts.Translate("play"), "Jouer");
  EXPECT_EQ(texts.Translate("quit"), "Quit");
  EXPECT_EQ(texts.Translate("credits"), "credits");
  EXPECT_TRUE(texts.Has("quit"));
  EXPECT_FALSE(texts.Has("credits"));

  texts.SetLanguage("de");
  texts.SetFallbackLanguage("fr");
  EXPECT_EQ(texts.Translate("play"), "Jouer");
}

TEST_F(Localization, RegionFallsBackOnItsLanguageInAnySpelling) {
  texts.AddTable("FR_ca", R"({"quit": "Quitter"})");
  texts.SetLanguage("fr_CA.UTF-8");
  EXPECT_EQ(texts.GetLanguage(), "fr-CA");
  EXPECT_EQ(texts.Translate("quit") + texts.Translate("play"), "QuitterJouer");

  for (const char* code : {"pt-BR", "zh", "zh-Hant"}) texts.AddTable(code, "{}");
  for (const auto& [wanted, got] : {std::pair("fr-BE", "fr"),
                                    {"pt", "pt-BR"},
                                    {"zh-TW", "zh-Hant"},
                                    {"zh-CN", "zh"},
                                    {"C", "en"},
                                    {"", "en"},
                                    {"../x", "en"}}) {
    texts.SetLanguage(wanted);
    EXPECT_EQ(texts.GetLanguage(), got) << wanted;
  }
}

TEST_F(Localization, LanguagesAreListedByTheirOwnNames) {
  texts.AddTable("ar", "{}");
  texts.AddTable("ru", "{}");
  texts.AddTable("tlh", R"({"@name": "tlhIngan Hol"})");
  EXPECT_THAT(texts.GetLanguages(), ElementsAre(Language{"ar", "العربية", true}, Language{"en", "English"},
                                                Language{"fr", "Français"}, Language{"ru", "Русский"},
                                                Language{"tlh", "tlhIngan Hol"}));
}

TEST_F(Localization, PluralFormsFollowEachLanguagesRules) {
  EXPECT_EQ(GetForms("en", {0, 1, 2, 1.5, -1, 1.0001}), "other one other other one one");
  EXPECT_EQ(GetForms("fr", {0, 1, 1.5, 2, 1e6}), "one one one other many");
  EXPECT_EQ(GetForms("ru", {1, 2, 5, 11, 12, 21, 22, 111, 1.5}), "one few many many many one few many other");
  EXPECT_EQ(GetForms("pl", {1, 2, 5, 12, 21, 22, 1.5}), "one few many many many few other");
  EXPECT_EQ(GetForms("cs", {1, 2, 4, 5, 22, 1.5}), "one few few other other many");
  EXPECT_EQ(GetForms("ar", {0, 1, 2, 3, 10, 11, 99, 100, 103}), "zero one two few few many many other few");
  EXPECT_EQ(GetForms("ja", {0, 1, 2}), "other other other");
  EXPECT_EQ(GetForms("pt-BR", {0}) + " " + GetForms("pt-PT", {0}), "one other");
}

TEST_F(Localization, CountIsChosenAndWrittenInTheLanguageOfTheTextFound) {
  texts.AddTable("ru", R"({"km": "{count} км"})");
  texts.SetLanguage("ru");
  EXPECT_EQ(texts.TranslateCount("km", 1.5), "1,5 км");
  EXPECT_EQ(texts.TranslateCount("coins", 21), "21 coins");
  EXPECT_EQ(texts.TranslateCount("coins", 1), "1 coin");
  EXPECT_EQ(texts.TranslateCount("coins", -0.0001), "No coins");
  EXPECT_EQ(texts.TranslateCount("coins", 1234.5678), "1,234.568 coins");
  EXPECT_EQ(texts.TranslateCount("coins", std::nan("")), "NaN coins");
  EXPECT_THAT(texts.TranslateCount("coins", 1e308), testing::StartsWith("100,000,"));
}

TEST_F(Localization, PlayersTextIsNeverReadAsAPattern) {
  texts.SetLanguage("fr");
  EXPECT_EQ(texts.Translate("gift", Slots{"{1}", "%s%n{0}"}), "%s%n{0} reçoit un cadeau de {1}");
  EXPECT_EQ(texts.TranslateCount("{0}: {count}", 2, Slots{"{count}"}), "{count}: 2");
  EXPECT_EQ(texts.Translate("{0}", Slots{"play"}), "play");
  EXPECT_EQ(texts.Translate("} {} {{0}} {1} {-1} {99999999999999999999} {x} {", Slots{"a"}),
            "} {} {a} {1} {-1} {99999999999999999999} {x} {");
}

TEST_F(Localization, NameOfAnotherDirectionCannotDisorderItsSentence) {
  EXPECT_EQ(texts.Translate("{0}: 5", Slots{"דן"}), "\u2068דן\u2069: 5");
  // A name may try to end the isolation, and then to reverse what follows.
  const std::string override = {'\xE2', '\x80', '\xAE'};
  const std::string end = {'\xE2', '\x81', '\xA9'};
  const std::string sentence = texts.Translate("{0} ab", Slots{end + override + "x"});
  FontSystem fonts;
  EXPECT_EQ(fonts.Layout(sentence).glyphs.back().uvMin, fonts.Layout("b").glyphs.at(0).uvMin);
}

TEST_F(Localization, TableMayHaveGroupsAndAllThatAScenesTextMay) {
  texts.AddTable("en",
                 "\xEF\xBB\xBF{ // Menus\r\n \"menu\": {\"sound\": \"Sound\", \"other\": \"More\",},\r\n}");
  EXPECT_EQ(texts.Translate("menu.sound") + texts.Translate("menu.other"), "SoundMore");
}

TEST_F(Localization, NullIsNotYetTranslated) {
  texts.AddTable("de", R"({"play": null})");
  texts.SetLanguage("de");
  EXPECT_EQ(texts.Translate("play"), "Play");
}

TEST_F(Localization, BadTableIsRefusedByFileLineAndCause) {
  for (const auto& [json, cause] :
       {std::pair("{\n\"play\": \"Gr\xFC\xDF\"}", "not valid UTF-8"),
        {"{\n\"play\" \"x\"}", "syntax error"},
        {"\n[]", "must be an object"},
        {"{\"play\": \"x\",\n\"a\": 3}", "\"a\" must be a string, not 3"},
        {"{\n\"a\": {\"one\": \"x\"}}", "needs the plural form \"other\""},
        {"{\"a\": {\"one\": \"{count}\",\n\"othr\": \"x\"}}", "no plural form \"othr\""},
        {"{\"a.b\": \"x\",\n\"a\": {\"b\": \"y\"}}", "\"a.b\" is given twice"}}) {
    const std::string text = json;
    EXPECT_THAT([&] { texts.AddTable("en", text, "en.json"); }, ThrowsError("en.json:2:", cause));
  }
  EXPECT_EQ(texts.Translate("play"), "Play");
  EXPECT_THAT([&] { texts.AddTable("English", "{}"); }, ThrowsError("\"English\" is not a language's code"));
}

TEST_F(Localization, WorldsTablesAreFoundBesideTheOneItNamesAndInMods) {
  folder.Write("game/lang/en.json", R"({"play": "Play", "quit": "Quit"})");
  folder.Write("game/lang/fr.json", R"({"play": "Jouer", "quit": "Quitter"})");
  folder.Write("game/lang/es.json", R"({"play": "Jugar"})");
  folder.Write("game/lang/notes.txt", "not a table");
  folder.Write("mod/lang/fr.extras.json", R"({"play": "En garde"})");
  folder.Write("mod/lang/es.json", R"({"play": "Vamos"})");
  folder.Write("mod/lang/de.json", R"({"play": "Spielen"})");
  VirtualFileSystem& files = world.SetResource<AssetLibrary>().GetFileSystem();
  files.Mount(folder / "game");
  files.Mount(folder / "mod", MountPriority::Mod);
  texts.SetLanguage("fr");
  Name("game/lang/en.json");
  texts.Update(world);
  EXPECT_EQ(texts.GetLanguages().size(), 4U);
  EXPECT_EQ(texts.Translate("play") + texts.Translate("quit"), "En gardeQuitter");
  texts.SetLanguage("es");
  EXPECT_EQ(texts.Translate("play"), "Vamos");
  texts.SetLanguage("de");
  EXPECT_EQ(texts.Translate("play") + texts.Translate("quit"), "SpielenQuit");

  const std::uint64_t revision = texts.GetRevision();
  texts.Update(world);
  EXPECT_EQ(texts.GetRevision(), revision);
  world.SetResource(Languages{});
  texts.Update(world);
  EXPECT_EQ(texts.Translate("play"), "play");
}

TEST_F(Localization, WorldsBadTableIsReportedOnceAndTheOldOnesStay) {
  folder.Write("en.json", "{}");
  folder.Write("de.json", "{\n\"play\": \"Gr\xFC\xDF\"}");
  Name("en.json");
  EXPECT_THAT([&] { texts.Update(world); }, ThrowsError("de.json:2:", "UTF-8"));
  texts.Update(world);
  EXPECT_EQ(texts.Translate("play"), "Play");
  Name("words.json");
  EXPECT_THAT([&] { texts.Update(world); },
              ThrowsError("words.json: a language table is named for its language"));
}

TEST_F(Localization, FontsAreToldTheWorldsFallbacksEvenIfOneIsMissing) {
  const std::string serif = "/usr/share/fonts/truetype/noto/NotoSerifDevanagari-Regular.ttf";
  world.SetResource(Languages{.fallbackFonts = {"lost.ttf", serif}});
  FontSystem fonts;
  EXPECT_THAT([&] { texts.Update(world, fonts); }, ThrowsError("lost.ttf"));
  texts.Update(world, fonts);
  EXPECT_EQ(fonts.Layout("क").glyphs.at(0).uvMin,
            fonts.Layout("क", {fonts.LoadFont(AssetLibrary(), serif)}).glyphs.at(0).uvMin);
}

}  // namespace
}  // namespace tumbler::test
