"""What a facilitator who reads French is told when something is wrong, and by `games`."""

import pytest

GAME = "put c3 LPXP\nlift c3\nput c3 PPPP\ndone 1\n"


def plain(text):
    return text.replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("simulate --game quadz", "jeu inconnu : 'quadz' ; vouliez-vous dire 'quads' ?"),
        ("simulate --players 3", "quads se joue à 2, pas à 3"),
        (
            "simulate --level 9",
            "Erreur : valeur incorrecte pour '--level' : 9 est hors des limites",
        ),
        ("simulate --players x", "'x' n’est pas un nombre entier"),
        ("simulate --levle 2", "l’option '--levle' n’existe pas"),
        ("simulate --tiles none.csv", "impossible de lire none.csv : ce fichier ou dossier"),
        ("games show 5", "il n’y a pas de partie 5"),
    ],
)
def test_an_error_follows_the_option(command, arguments, said):
    status, _, err = command(*arguments.split(), "--lang=FR")
    assert status == 2
    assert said in plain(err)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("[board]\nsize = 7", "ligne 4 : un plateau hall est de taille 6 ou 8, pas 7"),
        ("[board]\nkind = reed", "ligne 4 : un texte s’écrit entre guillemets : kind = reed"),
        ("[board]\npad = 3", "ligne 4 : pad demande true ou false, pas 3"),
        ("[board", "ligne 3 : il manque ']' après le nom de la section : [board"),
    ],
)
def test_broken_settings_still_give_their_language(command, home, mistake, said):
    home.mkdir()
    (home / "settings.toml").write_text(f'[speech]\nlanguage = "fr"\n{mistake}\n')
    assert said in plain(command("simulate").err)
    assert ", line " in command("simulate", "--json").err


def test_a_seats_own_language_is_not_the_tables(command, home):
    home.mkdir()
    (home / "settings.toml").write_text('[seats.2]\nlanguage = "fr"\n[board]\nsize = 7\n')
    assert ", line 4: " in command("simulate").err


def test_a_tile_file_is_blamed_by_its_line(command, tmp_path):
    (own := tmp_path / "own.csv").write_text("face,nw,ne,se,sw\nPPPP,2,2,7,0\n")
    err = command("simulate", "--lang", "fr", "--tiles", own).err
    assert "own.csv, ligne 2 : se vaut '7', alors qu’un niveau vaut" in plain(err)


def test_games_are_listed_and_shown_in_french_but_exported_as_ever(command, monkeypatch):
    assert command("games", "--lang", "fr").out.startswith("Pas encore de partie dans")
    command("simulate", typed=GAME)
    listed = plain(command("games", "list", "--lang", "fr").out)
    assert listed.endswith(" : quads, simulée, 2 joueurs, 1 coup, inachevée.\n")
    monkeypatch.setenv("LANGUAGE", "fr")
    shown = plain(command("games", "show", 1).out).splitlines()
    assert shown[1] == "1. Place 1 : c3 PPPP"
    assert shown[2].startswith("Essais : 2. Refus : ")
    assert "neutral" not in shown[2]
    assert command("games", "export", 1).out.startswith("# Game 1, ")


def test_a_warnings_detail_is_french_for_people_and_english_for_programs(command, home, tmp_path):
    def after_damage(*options):
        (home / "games.sqlite3").write_text("not a database at all " * 9)
        return plain(command("simulate", "--lang", "fr", *options).out)

    home.mkdir()
    recording = tmp_path / "game.jsonl"
    said = after_damage("--record", recording)
    assert "est abîmé : ce n’est pas une base de données ; il est conservé sous le nom" in said
    english = "is damaged: file is not a database; it is kept as"
    assert english in after_damage("--json")
    assert english in recording.read_text()


def test_click_speaks_english_again_after_a_complaint_in_french(command):
    assert "'1,5' n’est pas un nombre." in command("simulate", "--think", "1,5", "--lang", "fr").err
    assert "'1,5' is not a valid float." in command("simulate", "--think", "1,5").err
