#include "storage/store.hpp"

#include "core/base/files.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

struct StoreFile : testing::Test {
  TemporaryFolder folder;
  std::string path = folder.file("new földer/it's.db");
  Key key = keyOf("variant");

  void record(Verdict verdict) {
    Store store(path);
    store.beginRun("p'; DROP TABLE runs; --");
    store.putOutcome("W=1", key, {{{"a", verdict, Origin::Reused, 4}}}, {{key, Verdict::Fails, 4}});
    store.putHints("p", "W=1",
                   {{{1, {2, 3, 4}}},
                    {3},
                    {{{Lit::of(1)}}, {{{~Lit::of(1)}, 7, FrameKind::CarBackward}}, {{{true}, {{true}, {false}}}}}});
    store.putModules({{key, "bytes"}});
    store.flush();
  }
};

TEST_F(StoreFile, KeepsEverythingAcrossReopening) {
  record(Verdict::Fails);
  Store store(path);
  EXPECT_EQ(store.settledOutcome(key).value().outcome.results.at(0).depth, 4U);
  EXPECT_EQ(store.settledCones().at(0).key, key);
  EXPECT_EQ(store.module(key), "bytes");
  const Seeds seeds = store.hints("p", "W=1").value().seeds;
  EXPECT_EQ(seeds.frames.at(0).level, 7);
  EXPECT_EQ(seeds.traces.at(0).steps, (std::vector<std::vector<bool>>{{true}, {false}}));
  EXPECT_EQ(store.runs().at(0).project, "p'; DROP TABLE runs; --");
}

TEST_F(StoreFile, NeverOffersUnknownOrDamagedRecords) {
  record(Verdict::Unknown);
  EXPECT_FALSE(Store(path).settledOutcome(key));
  record(Verdict::Fails);
  Database(path).script(
      "UPDATE outcomes SET data = replace(data, x'6101', x'6100'); UPDATE cones SET data = data || x'00';"
      "UPDATE hints SET data = substr(data, 1, 12); UPDATE modules SET data = x''");
  Store store(path);
  EXPECT_FALSE(store.settledOutcome(key));
  EXPECT_TRUE(store.settledCones().empty());
  EXPECT_FALSE(store.hints("p", "W=1"));
  EXPECT_FALSE(store.module(key));
}

TEST_F(StoreFile, PruningKeepsTheLatestRuns) {
  for (const Verdict verdict : {Verdict::Fails, Verdict::Fails, Verdict::Holds}) record(verdict);
  Store store(path);
  EXPECT_EQ(store.prune(1), 2U);
  EXPECT_EQ(store.outcomesOf(store.runs().at(0).id).at(0).second.results.at(0).verdict, Verdict::Holds);
}

TEST_F(StoreFile, RefusesWhatItCannotRead) {
  const auto refusal = [](const std::string& file) { return refusalOf([&] { const Store store(file); }); };
  record(Verdict::Holds);
  Database(path).script("PRAGMA user_version = 99");
  EXPECT_TRUE(mentions(refusal(path), "from a newer Cohort"));
  Database(folder.file("other.db")).script("CREATE TABLE mine (x)");
  EXPECT_TRUE(mentions(refusal(folder.file("other.db")), "not a Cohort store"));
  writeFile(folder.file("text.db"), std::string(500, 'x'));
  EXPECT_TRUE(mentions(refusal(folder.file("text.db")), "not a database"));
  EXPECT_EQ(readFile(folder.file("text.db")), std::string(500, 'x'));
}

}  // namespace
}  // namespace cohort
