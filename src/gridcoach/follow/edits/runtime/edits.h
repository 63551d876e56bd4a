/* Goes before an edited C or C++ program. It includes nothing, since a header's names may clash. */
#ifdef __cplusplus
extern "C" {
#endif
extern int gridcoach_edit;
extern char gridcoach_site[];
void gridcoach_tick(void);
#ifdef __cplusplus
}
#endif
