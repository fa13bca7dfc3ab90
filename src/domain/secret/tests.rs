//! What is masked, and what only looks like a credential.

use super::*;

/// Put together here, so that no scanner takes this file for a leak.
fn noise(length: usize) -> String {
    "q7Zk2Vw9Lr4Tb8Xn3Hd6Jm1Pc5Gy0Fs".chars().cycle().take(length).collect()
}

#[test]
fn credentials_are_masked_and_their_surroundings_kept() {
    let upper = noise(16).to_uppercase();
    for (before, secret, after) in [
        ("id = '", format!("AKIA{upper}"), "'"),
        ("use(", format!("ghp_{}", noise(36)), ")"),
        ("\"", format!("sk-ant-{}", noise(400)), "\""),
        ("t = ", format!("eyJ{0}.eyJ{0}.{0}", noise(30)), ";"),
        ("const API_KEY: &str = \"", noise(24), "\";"),
        ("{\"clientSecret\": \"", noise(300), "\"}"),
        ("'token' => '", noise(20), "',"),
        ("os.getenv(\"API_KEY\", \"", noise(24), "\")"),
        ("process.env.API_KEY || '", noise(24), "'"),
        ("var apiKey = []byte(\"", noise(24), "\")"),
        ("DB_PASSWORD=", noise(12), "\r\nNEXT=1"),
        ("password = \"", "Tr0ub4dor&3".to_owned(), "\" # é"),
        ("postgres://shop:", noise(9), "@db/shop"),
    ] {
        let text = format!("{before}{secret}{after}");
        assert_eq!(mask_secrets(&text), format!("{before}{MASK}{after}"));
    }
}

#[test]
fn a_private_key_is_masked_line_for_line_even_when_quoted_in_part() {
    let body = "MIIEvQIBADANBgkqhkiGwoBAQEFAASCBKcwggSjAgEAAoIBAQCzrTuVwXyZaBcDe";
    let opening = ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ");
    let whole = format!("a\n{opening}\n{body}\nQ2s=\n-----END RSA PRIVATE KEY-----\n");
    let expected = format!("a\n{MASK}\n{MASK}\n{MASK}\n-----END RSA PRIVATE KEY-----\n");
    assert_eq!(mask_secrets(&whole), expected);
    assert_eq!(mask_secrets(&format!("  {body}\n")), format!("  {MASK}\n"));
}

#[test]
fn placeholders_names_and_expressions_are_left_alone() {
    for text in [
        "password = os.environ['DB_PASSWORD']",
        "password = \"changeme123\"",
        "api_key = \"<your-api-key-goes-here>\"",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "secret = base64_encode_v2(payload)",
        "TOKEN_HEADER = \"X-Amz-Security-Token-V4\"",
        "token = \"oauth2_access_token_string\"",
        "TOKEN_ALPHABET = \"ABCDEFGHJKLMNPQRSTUVWXYZ23456789abcdef\"",
        "fields = [\"password\", \"address_line_1\"]",
        "pick(user, 'password', 'sha256Digest')",
        "router.get('reset-password', '/v1/reset/:uidb64')",
        "cache_key = \"9f2c41d07be3a6558c1d\"",
        "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
        "https://user:password@example.com:8080/",
        "task-runner-for-the-nightly-build-of-2024",
        "if pem.starts_with(\"-----BEGIN PRIVATE KEY-----\") {",
    ] {
        assert_eq!(mask_secrets(text), text);
    }
}

#[test]
fn a_line_inside_a_key_is_known_by_what_comes_before_it() {
    let opening = ["-----BEGIN", "PRIVATE KEY-----"].join(" ");
    let padding = "x = 1\n".repeat(10_000);
    let text =
        format!("{padding}{opening}\n{}\nQ2s=\n-----END PRIVATE KEY-----\nlast\n", noise(64));
    let inside = ["-----BEGIN", "Q2s=", "last"].map(|it| text.find(it).unwrap());
    assert_eq!(inside.map(|at| continues_secret(text.as_bytes(), at)), [false, true, false]);
}
