//! The markers of each language. A line ends in `«` and the markers that it must get, if any.

use itertools::Itertools;

use super::outline;
use crate::syntax::outline::MarkerKind;

#[track_caller]
fn check(path: &str, annotated: &str) {
    let code = || annotated.lines().map(|line| line.split(" «").next().unwrap());
    let outline = outline(path, code().join("\n") + "\n");
    let mut found = code().zip(1..).map(|(line, number)| {
        let markers = outline.markers.iter().filter(|marker| marker.lines.first == number);
        let names = markers.filter_map(|marker| match marker.kind {
            MarkerKind::Rule(rule) => Some(rule.id().to_owned()),
            MarkerKind::Branch => None,
            kind => Some(format!("{kind:?}").to_lowercase()),
        });
        [line.to_owned()].into_iter().chain(names).join(" «")
    });
    let wrong = found.by_ref().zip(annotated.lines()).filter(|(found, expected)| found != expected);
    assert_eq!(wrong.collect_vec(), []);
}

macro_rules! cases {
    ($($language:ident $path:literal $text:literal)*) => {
        $(#[test]
        fn $language() {
            check($path, $text);
        })*
    };
}

cases! {
    python "a.py" r#"
class BaseStore:
    def load(self):
        raise NotImplementedError
def refund():
    raise NotImplementedError «stub-left
@pytest.mark.skipif(WINDOWS, reason="eval(x)")
@pytest.mark.skip «test-skipped
def test_a(x):  # noqa «check-suppressed
    assert x «assertion
    if not x: «guard
        return
    try: go()
    except KeyError: pass
    except Exception: pass «error-swallowed
    db.execute("SELECT a FROM t WHERE n = ?", [x])
    db.execute(f"select a from t where n = {x}") «dynamic-sql
    query += f" AND n = {x}" «dynamic-sql
    eval(x) «dynamic-eval
    run(["sh", "-c", x]) «shell-exec
    run(x, shell=True) «shell-exec
    get(x, verify=False) «tls-disabled
    for url in x: requests.get(url) «io-in-loop
    op.drop_table("t") «destructive-migration
    threading.Lock() «concurrency
def downgrade(): op.drop_table("t")"#

    rust "a.rs" r#"
#[ignore] «test-skipped
#[allow(unused)] «check-suppressed
fn f() {
    todo!(); «stub-left
    log("todo!() unsafe {}");
    assert_eq!(1, 2); «assertion
    if a { return; } «guard
    save().ok(); «error-swallowed
    format!("SELECT a FROM t WHERE n = {n}"); «dynamic-sql
    Command::new("sh"); «shell-exec
    client.danger_accept_invalid_certs(true); «tls-disabled
    unsafe { g() }; «unsafe-added
    for url in urls { reqwest::get(url); } «io-in-loop
    db.execute("DROP TABLE t"); «destructive-migration
    state.lock(); «concurrency
}"#

    javascript "a.js" r#"
function f() { throw new Error('not implemented') } «stub-left
function later() { log(); throw new Error('TODO') } «stub-left
it.only('a', () => {}) «test-skipped
// eslint-disable-next-line «check-suppressed
expect(a).toBe(1); «assertion
if (!a) throw b; «guard
try { a() } catch {} «error-swallowed
db.query(`SELECT a FROM t WHERE n = ${n}`); «dynamic-sql
sql`SELECT a FROM t WHERE n = ${n}`;
eval(a); «dynamic-eval
pattern.exec(a);
execSync(a); «shell-exec
connect({ rejectUnauthorized: false }); «tls-disabled
for (const url of urls) fetch(url); «io-in-loop
knex.schema.dropTable('t'); «destructive-migration
Promise.all(a); «concurrency"#

    typescript "a.ts" r#"
// @ts-ignore «check-suppressed
function f(a: string): void { throw new Error('TODO') } «stub-left
describe.skip('a', () => {}); «test-skipped
load<A>().catch(() => {}); «error-swallowed"#

    go "a.go" r#"package a
func later() error { return errors.New("not implemented") } «stub-left
func quiet() error { if err != nil { return nil } } «error-swallowed «guard
func f() {
	panic("not implemented") «stub-left
	t.Skip() «test-skipped
	if windows { t.Skip() }
	g() //nolint «check-suppressed
	t.Fatal(a) «assertion
	if a { return } «guard
	if err != nil {} «error-swallowed
	_ = save(user) «error-swallowed
	_ = len(users)
	fmt.Sprintf("SELECT a FROM t WHERE n = %s", n) «dynamic-sql
	exec.Command("sh", "-c", a) «shell-exec
	c := tls.Config{InsecureSkipVerify: true} «tls-disabled
	unsafe.Pointer(a) «unsafe-added
	for _, url := range urls { http.Get(url) } «io-in-loop
	db.Exec("DROP TABLE t") «destructive-migration
	go g() «concurrency
}"#

    java "A.java" r#"class A {
  void a() { throw new UnsupportedOperationException("Not implemented"); } «stub-left
  void b() { throw new UnsupportedOperationException(); }
  @Disabled «test-skipped
  @SuppressWarnings("all") «check-suppressed
  void f() {
    assertEquals(1, 2); «assertion
    if (a) return; «guard
    try { g(); } catch (Exception e) {} «error-swallowed
    db.query("SELECT a FROM t WHERE n = " + n); «dynamic-sql
    engine.eval(a); «dynamic-eval
    Runtime.getRuntime().exec(a); «shell-exec
    c.setHostnameVerifier((a, b) -> true); «tls-disabled
    UNSAFE.getInt(a); «unsafe-added
    for (int id : ids) userRepository.findById(id); «io-in-loop
    db.execute("DROP TABLE t"); «destructive-migration
    synchronized (a) {} «concurrency
  }
}"#

    c "a.c" r#"
void todo(void) { /* TODO */ } «stub-left
void f(void) { // NOLINT «check-suppressed
  TEST_IGNORE(); «test-skipped
  assert(a); «assertion
  if (!a) goto out; «guard
  snprintf(q, n, "SELECT a FROM t WHERE n = %s", a); «dynamic-sql
  system(a); «shell-exec
  curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 0L); «tls-disabled
  strcpy(a, b); «unsafe-added
}"#

    cpp "a.cpp" r#"
void f() { throw std::logic_error("not implemented"); } «stub-left
TEST(Cart, DISABLED_Adds) { «test-skipped
  EXPECT_EQ(1, 2); «assertion
  try { g(); } catch (...) {} «error-swallowed
  run("SELECT a FROM t WHERE n = " + n); «dynamic-sql
  reinterpret_cast<int*>(a); «unsafe-added
}"#

    c_sharp "a.cs" r#"class A {
  int a() => throw new NotImplementedException(); «stub-left
#pragma warning disable CS1 «check-suppressed
  [Fact(Skip = "slow")] «test-skipped
  void F() {
    Assert.True(a); «assertion
    if (a) return; «guard
    try { G(); } catch {} «error-swallowed
    Run($"SELECT a FROM t WHERE n = {n}"); «dynamic-sql
    CSharpScript.RunAsync(a); «dynamic-eval
    Process.Start("cmd.exe", a); «shell-exec
    h.ServerCertificateCustomValidationCallback = (a, b) => true; «tls-disabled
    unsafe {} «unsafe-added
    foreach (var a in b) db.SaveChanges(); «io-in-loop
    m.DropTable("t"); «destructive-migration
  }
}"#

    ruby "a.rb" r#"
def f
  raise NotImplementedError «stub-left
end
xit 'a' do «test-skipped
  expect(a).to eq 1 «assertion
  return unless a «guard
  g rescue nil «error-swallowed
  User.where("n = #{n}") «dynamic-sql
  eval(a) «dynamic-eval
  system(a) «shell-exec
  system('ls', a) # rubocop:disable all «check-suppressed
  mode = OpenSSL::SSL::VERIFY_NONE «tls-disabled
  ids.each { |id| User.find(id) } «io-in-loop
  drop_table :t «destructive-migration
end"#

    php "a.php" r#"<?php class A {
  function a() { throw new Exception('Not implemented'); } «stub-left
  function f() { // phpcs:ignore «check-suppressed
    $this->markTestSkipped(); «test-skipped
    $this->assertTrue($a); «assertion
    if ($a) return; «guard
    try { g(); } catch (E $e) {} «error-swallowed
    run("SELECT a FROM t WHERE n = $n"); «dynamic-sql
    eval($a); «dynamic-eval
    shell_exec($a); «shell-exec
    get(['verify' => false]); «tls-disabled
    foreach ($a as $b) $pdo->query($b); «io-in-loop
    Schema::drop('t'); «destructive-migration
  }
}"#

    kotlin "a.kt" r#"
@Disabled «test-skipped
@Suppress("all") «check-suppressed
fun f() {
  TODO() «stub-left
  assertTrue(a) «assertion
  val b = a ?: return «guard
  try { g() } catch (e: E) {} «error-swallowed
  run("SELECT a FROM t WHERE n = $n") «dynamic-sql
  engine.eval(a) «dynamic-eval
  ProcessBuilder("sh", "-c", a) «shell-exec
  for (id in ids) dao.findById(id) «io-in-loop
}
fun checkServerTrusted() {} «tls-disabled"#

    swift "a.swift" r#"
func f() { // swiftlint:disable all «check-suppressed
  fatalError("TODO") «stub-left
  XCTAssertTrue(a) «assertion
  guard a else { return } «guard
  do { try g() } catch {} «error-swallowed
  run("SELECT a FROM t WHERE n = \(n)") «dynamic-sql
  task.launchPath = "/bin/sh" «shell-exec
  DisabledTrustEvaluator() «tls-disabled
  unsafeBitCast(a, to: B.self) «unsafe-added
  throw XCTSkip() «test-skipped
}"#

    bash "a.sh" r#"
f() { «stub-left
  : # TODO
}
# shellcheck disable=SC2086 «check-suppressed
assert_equal a b «assertion
[ -f a ] || exit 1 «guard
make || true «error-swallowed
psql "SELECT a FROM t WHERE n = $n" «dynamic-sql
eval "$a" «dynamic-eval
curl -k "$url" «tls-disabled"#
}

#[test]
fn conditions_loops_and_handlers_are_branches() {
    let found = outline("a.py", "for a in b:\n    try: c()\n    except D:\n        if e: f()\n");
    let branches = found.markers.iter().filter(|marker| marker.kind == MarkerKind::Branch);
    assert_eq!(branches.map(|marker| marker.lines.first).collect_vec(), [1, 3, 4]);
}
