class Note {
  string text;
  double value = -1;
}
