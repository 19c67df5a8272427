"""A figure beside its target."""


def target(name, value, most, unit):
    print(f"{name}: {value:.2f} {unit} (at most {most}){'' if value <= most else '  MISSED'}")
    return value <= most
