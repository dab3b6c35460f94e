// A guard sounds its horn and calls out when it first notices something.
class Guard {
  void OnAIStateChanged(AIStateChanged@ change) {
    if (change.to == AIState::Dead) {
      PlaySound(self, "../art/fall.wav");
      // About nobody, so that it counts for every player's quest.
      Signal down;
      down.name = "guard down";
      Send(down);
    } else if (change.from <= AIState::Patrolling && change.to > AIState::Patrolling) {
      PlaySound(self, "../art/alert.wav");
      Speak(self, "Who goes there?");
    }
  }
}
