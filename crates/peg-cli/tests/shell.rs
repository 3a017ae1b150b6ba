//! What every command shares: bad input, limits, pipes and files.

mod common;

use std::fs::{self, File};

use common::{command, pegsol, run};

#[test]
fn bad_words_name_the_place_and_the_cause() {
    for (words, stdin, message) in [
        ("solve", "", "required"),
        ("solve - --board english", "", "cannot be used with"),
        ("solve - --vacate a1", "xx.", "cannot be used with"),
        ("solve - --finish a1 --cover b1", "xx.", "cannot be used with"),
        ("solve -", "xxx\nx.x\nxx?", "standard input: line 3, column 3"),
        ("solve -", "", "standard input"),
        ("solve -", "aab\nbba", "--legend"),
        ("solve - --legend x", "xx.", "--legend: "),
        ("solve - --goal -", "xx.", "only one argument can be `-`"),
        ("solve no-such-file", "", "cannot read no-such-file"),
        ("solve --board irish", "", "--board: expected english"),
        ("solve --board rect:6x5", "", "--vacate"),
        ("solve --board english --vacate a1", "", "--vacate: a1 is not a hole"),
        ("solve --board english --finish a1", "", "a1 is not a hole"),
        ("solve --board english --finish centre", "", "--finish: expected a hole"),
        ("solve --board english --cover d4,h9", "", "--cover: h9 is not a hole"),
        ("solve --board english --cover ,", "", "found nothing"),
        ("solve --board english --goal -", "xx.", "the goal is on another board"),
        ("solve --board english --lattice hex", "", "square, diagonal, triangle"),
        ("solve --board english --time-limit nan", "", "a number of seconds"),
        ("solve --board english --time-limit=-1", "", "a number of seconds"),
        ("solve --board english --threads 0", "", "--threads"),
    ] {
        pegsol(words, stdin).refuses(message);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let vast = folder.path().join("vast");
    File::create(&vast).unwrap().set_len(1 << 30).unwrap();
    for words in ["solve", "replay --board english --moves"] {
        run(command(words).arg(&vast), "").refuses("larger than 64 MiB");
    }
    run(command("verify").arg(&vast), "").refuses("larger than 128 MiB");
    run(command("verify --memory-limit 4096").arg(&vast), "").refuses("larger than 256 MiB");
    pegsol("solve -", vec![b'x'; 65 << 20]).refuses("larger than 64 MiB");
    pegsol("solve --board rect:99999x99999", "").refuses("limit");
    pegsol("swap solve 99999999999", "").refuses("limit");
}

#[test]
fn deep_json_is_refused() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    for text in [
        deep.clone(),
        format!(r#"{{"format": 1, "problem": {deep}}}"#),
        format!(r#"{{"format": 1, "proof": {{"kind": "class", "sets": {deep}}}}}"#),
    ] {
        pegsol("verify -", text).refuses("line 1");
    }
}

#[test]
fn a_limit_is_never_a_verdict() {
    pegsol("count reachable --board wiegleb --memory-limit 8", "").says(3, "memory limit");
    pegsol("count reachable --board wiegleb --time-limit 0.05", "").says(3, "time limit");
    let run = pegsol("count solutions --board english --position-limit 100 --json", "");
    assert!(run.code == 3 && run.json()["limit"] == "positions" && run.json()["total"].is_null());
}

#[test]
fn piped_output_has_no_colour_and_no_progress() {
    let run = pegsol("count reachable --board wiegleb --time-limit 0.5", "");
    assert!(!run.stdout.contains('\x1b') && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_verdict() {
    for (words, code) in [("solve -", 0), ("solve - --json", 0), ("solve - --finish a1", 1)] {
        let mut child = command(words).spawn().unwrap();
        // The program prints nothing before its input ends, so the pipe is closed by then.
        drop(child.stdout.take());
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"xx.").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(code), 0));
    }
}

#[test]
fn a_picture_replaces_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    for (words, code) in [("solve --board triangle:5", 0), ("solve --board french", 1)] {
        fs::write(&path, "old").unwrap();
        assert_eq!(run(command(words).arg("--svg").arg(&path), "").code, code);
        let picture = fs::read_to_string(&path).unwrap();
        assert!(picture.starts_with("<svg") && picture.trim_end().ends_with("</svg>"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_failure_keeps_the_old_file_and_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    fs::write(&path, "old").unwrap();
    run(command("solve - --svg").arg(&path), "x?").refuses("standard input");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    let failed = run(command("solve - --svg").arg(folder.path().join("no/out.svg")), "xx.");
    assert!(failed.says(2, "a1-c1").stderr.contains("cannot write"));
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_outlive_a_new_picture() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run(command("solve - --svg").arg(&link), "xx.").says(0, "Solvable");
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().starts_with("<svg"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
