/* Counts the lines of its input. */
#include <stdio.h>

int main(void) {
  long lines = 0;
  for (int letter; (letter = getchar()) != EOF;) lines += letter == '\n';
  printf("%ld\n", lines);
  return 0;
}
