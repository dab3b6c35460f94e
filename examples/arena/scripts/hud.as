// Writes how the hero is doing, and what it is offered or told, on two labels in front of its camera.
class Hud {
  Entity status;
  Entity speech;

  void Update(float dt) {
    Entity hero = self.Parent.entity;
    status.Text3DComponent.text = "Health " + Ceil(hero.HealthComponent.health) + "    Bolts " + Count(hero, "bolt") +
                                  "\n" + DescribeQuest(hero);
    speech.Text3DComponent.text = DescribeTalk(hero);
  }

  int Count(Entity hero, string item) {
    auto stacks = hero.InventoryTag.stacks;
    int count = 0;
    for (uint i = 0; i < stacks.length(); ++i) count += stacks[i].item == item ? stacks[i].count : 0;
    return count;
  }

  string DescribeQuest(Entity hero) {
    auto quests = hero.QuestTrackerTag.quests;
    if (quests.length() == 0) return "";
    if (quests[0].state == QuestState::Completed) return "Gold " + hero.InventoryTag.currency;
    if (CanCompleteQuest(hero, quests[0].quest)) return "Return to the quartermaster";
    const int felled = quests[0].progress.length() > 0 ? quests[0].progress[0] : 0;
    return "Guards " + felled + "/3    Sunstones " + Count(hero, "sunstone") + "/3";
  }

  string DescribeTalk(Entity hero) {
    if (!IsTalking(hero)) {
      if (!hero.HasPromptComponent() || hero.PromptComponent.text.isEmpty()) return "";
      return "E: " + hero.PromptComponent.text;
    }
    auto talk = hero.ConversationComponent;
    string text = talk.text;
    for (uint i = 0; i < talk.options.length(); ++i) text += "\n" + (i + 1) + ": " + talk.options[i].text;
    return text;
  }
}
