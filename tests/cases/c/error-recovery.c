//== error-in-initializer-hides-later-uses
void run(int *pointer) {
  int number = pointer; // error: ill-formed
  number = pointer; // error: ill-formed
}

