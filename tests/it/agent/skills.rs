//! `klaub skills install`.

use super::shop;

#[test]
fn skills_go_to_the_user_or_the_project_and_an_edited_one_stays() {
    let shop = shop();
    let skill = ".claude/skills/klaub-flow/SKILL.md";
    assert_eq!(shop.klaub(&["skills", "install"]).matches("wrote").count(), 6);
    assert!(shop.read(shop.home.join(skill)).contains("klaub flow validate"));
    assert!(!shop.repo.join(skill).exists());

    shop.klaub(&["skills", "install", "--project"]);
    shop.edit(skill, "# Write", "# Always write");
    let printed = shop.klaub(&["skills", "install", "--project"]);
    assert_eq!((printed.matches("unchanged").count(), printed.matches("kept").count()), (5, 1));
    assert!(shop.read(skill).contains("# Always write"));
}

#[test]
fn a_project_cannot_lead_the_skills_out_of_its_worktree() {
    let shop = shop();
    std::os::unix::fs::symlink(&shop.home, shop.repo.join(".claude")).unwrap();
    assert_eq!(shop.try_klaub(&["skills", "install", "--project"]).status.code(), Some(1));
    assert!(!shop.home.join("skills").exists());
}
