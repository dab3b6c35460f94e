// A guard sounds its horn and calls out when it first notices something.
class Guard {
  void OnAIStateChanged(AIStateChanged@ change) {
    if (change.to == AIState::Dead) {
      PlaySound(self, "../art/fall.wav");
    } else if (change.from <= AIState::Patrolling && change.to > AIState::Patrolling) {
      PlaySound(self, "../art/alert.wav");
      Speak(self, "Who goes there?");
    }
  }
}
