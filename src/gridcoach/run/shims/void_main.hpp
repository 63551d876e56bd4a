// Starts a C++ program whose main returns nothing, as Visual Studio allows.
void gridcoach_main();
int main() { gridcoach_main(); }
#define main gridcoach_main
