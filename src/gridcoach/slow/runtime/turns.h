/* Goes before a counting C or C++ program. It includes nothing, since a header's names may clash. */
#ifdef __cplusplus
extern "C" {
#endif
void gridcoach_enter(int loop);
void gridcoach_turn(int loop);
#ifdef __cplusplus
}
#endif
