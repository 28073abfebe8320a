#include "core/plan/shards.hpp"

#include <set>

#include "storage/database.hpp"
#include "tests/faults/faults.hpp"

namespace cohort {
namespace {

TEST(Shard, PartitionsASpaceEvenlyAndKeepsNeighboursTogether) {
  Project project;
  for (const char* parameter : {"A=1..4", "B=1..5"}) project.setParameter(parseParameterOption(parameter));
  const std::vector<Variant> variants = enumerateVariants(project);
  for (const size_t count : {1, 3, 4, 7, 20, 33}) {
    std::multiset<Variant> seen;
    for (size_t index = 1; index <= count; ++index) {
      const std::vector<Variant> part = variantsOfShard(project, variants, {index, count});
      EXPECT_LE(part.size() - variants.size() / count, 1U);
      seen.insert(part.begin(), part.end());
    }
    EXPECT_EQ(seen, std::multiset<Variant>(variants.begin(), variants.end()));
  }
  for (const Variant& variant : variantsOfShard(project, variants, {2, 4})) EXPECT_EQ(variant[0]->number, 2);
  for (const char* text : {"0/2", "3/2", "2", "a/b", "1/2/3", "1/99999999", "-1/2", ""})
    EXPECT_TRUE(mentions(refusalOf([&] { Shard::parse(text); }), "is no shard")) << text;
}

struct Merge : Faults {
  CheckResult shard(const std::string& part, const std::string& store, Words more = {}) {
    more.insert(more.end(), {"--shard", part, "--store", store});
    return check(more);
  }
  std::string refusal(Words stores) {
    stores.insert(stores.begin(), "merge");
    const ProcessResult result = cohort(stores);
    EXPECT_EQ(result.status, 2);
    EXPECT_FALSE(isFile(storePath()));
    return result.output;
  }
};

TEST_F(Merge, ShardsTogetherAreTheWholeRunWithItsHints) {
  Cells together;
  for (const std::string index : {"1", "2", "3"}) {
    CheckResult part = shard(index + "/3", index + ".db");
    EXPECT_EQ(part.verdicts.size(), 8U);
    together.merge(part.verdicts);
  }
  EXPECT_EQ(together, truth);
  EXPECT_TRUE(mentions(cohort({"merge", "3.db", "1.db", "2.db"}).output, "12 variants, 17 holds, 7 fails"));
  const CheckResult again = check();
  EXPECT_EQ(again.verdicts, truth);
  EXPECT_EQ(countOf(again.origins, "cached"), truth.size());
  EXPECT_TRUE(mentions(cohort({"diff"}).output, "No verdict changed"));

  write("top.sv", replaceAll(design, "input go", "input go, input unused"));
  EXPECT_EQ(countOf(check().origins, "duplicate"), truth.size());
  const CheckResult rechecked = check({"--recheck", "--where", "LAST == 12"});
  EXPECT_EQ(rechecked.origins.at("LAST=12 low"), "replayed");
  EXPECT_EQ(Database(storePath()).run("SELECT count(*) FROM hints"), 12);
}

TEST_F(Merge, AMissingRepeatedUnfinishedOrForeignShardIsNoticed) {
  for (const std::string index : {"1", "2", "3"}) shard(index + "/3", index + ".db");
  shard("2/3", "again.db");
  shard("2/2", "half.db");
  shard("3/3", "fewer.db", {"--property", "low"});
  check({"--store", "whole.db"});
  write("top.sv", replaceAll(design, "<= 5", "<= 6"));
  shard("3/3", "edited.db");
  EXPECT_TRUE(mentions(refusal({"1.db", "3.db"}), "shard 2 of 3 is missing"));
  EXPECT_TRUE(mentions(refusal({"1.db", "2.db", "again.db", "3.db"}), "again.db: shard 2/3 is repeated: 2.db has it"));
  EXPECT_TRUE(mentions(refusal({"1.db", "half.db"}), "half.db: it has shard 2/2, but 1.db has shard 1/3"));
  EXPECT_TRUE(mentions(refusal({"1.db", "2.db", "edited.db"}), "from other sources: its top.sv differs"));
  EXPECT_TRUE(mentions(refusal({"1.db", "2.db", "fewer.db"}), "from other sources, options"));
  EXPECT_TRUE(mentions(refusal({"1.db", "whole.db"}), "whole.db: its last run is no shard"));
  EXPECT_TRUE(mentions(refusal({"1.db", "gone.db"}), "gone.db: no such file"));
  Database(folder + "/3.db").script("DELETE FROM run_variants WHERE variant = 'LAST=12'");
  EXPECT_TRUE(mentions(refusal({"1.db", "2.db", "3.db"}), "shard 3/3 is unfinished, with 3 of 4 variants"));
  EXPECT_TRUE(mentions(cohort({"merge", "--partial", "1.db", "3.db"}).output, "7 variants"));
}

TEST_F(Merge, ShardsMayComeFromOtherFoldersShareAStoreOrBeEmpty) {
  setVariants(2);
  std::filesystem::copy(folder, root.file("elsewhere"));
  shard("1/3", "a.db");
  shard("2/3", "a.db");
  EXPECT_EQ(shard("3/3", "b.db", {root.file("elsewhere")}).status, 0);
  EXPECT_TRUE(mentions(cohort({"merge", "a.db", "b.db"}).output, "Merged 3 shards as run 1"));
  EXPECT_EQ(countOf(check().origins, "cached"), 4U);
}

TEST_F(Merge, TheMergedStoreSeedsTheNextRoundWithoutGrowing) {
  for (int round = 0; round < 2; ++round) {
    for (const std::string index : {"1", "2"}) {
      if (round) write(index + ".db", read(storeName));
      EXPECT_EQ(countOf(shard(index + "/2", index + ".db").origins, "cached"), round ? 12U : 0U);
    }
    ASSERT_EQ(cohort({"merge", "1.db", "2.db"}).status, 0);
    EXPECT_EQ(Database(storePath()).run("SELECT count(*) FROM outcomes"), 12);
  }
}

TEST_F(Merge, StoresOfWholeRunsAreCopied) {
  check({"--where", "LAST < 5", "--store", "a.db"});
  check({"--where", "LAST >= 5", "--store", "b.db"});
  EXPECT_TRUE(mentions(cohort({"merge", "a.db", "b.db"}).output, "Copied 2 runs"));
  EXPECT_EQ(countOf(check().origins, "cached"), truth.size());
}

}  // namespace
}  // namespace cohort
