"""The benchmark's bar chart."""

SERIES = (("memory already touched", "#1f6f78"), ("fresh memory", "#e9a352"))
LEFT, WIDEST, ROW = 190, 450, 38


def bar_chart(rates):
    """`rates` gives each method's moves a second, for each series. None leaves a bar out."""
    top = max(rate or 0 for pair in rates.values() for rate in pair)
    height = 72 + ROW * len(rates)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}" width="720" '
        'font-family="system-ui, Helvetica, Arial, sans-serif" font-size="12" fill="#2b2926">',
        f'<rect width="720" height="{height}" rx="14" fill="#fbf8f2"/>',
        '<text x="20" y="32" font-size="15" font-weight="600">Billion moves a second</text>',
    ]
    for place, (name, colour) in enumerate(SERIES):
        x = 380 + 190 * place
        parts.append(f'<rect x="{x}" y="22" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 18}" y="32">{name}</text>')
    for row, (name, pair) in enumerate(rates.items()):
        y, weight = 58 + ROW * row, 600 if name.startswith("hanoi-fast") else 400
        parts.append(
            f'<text x="{LEFT - 10}" y="{y + 18}" text-anchor="end" font-weight="{weight}">'
            f"{name}</text>"
        )
        for place, rate in enumerate(pair):
            if rate:
                width, bar_y = max(1, WIDEST * rate / top), y + 15 * place
                parts.append(
                    f'<rect x="{LEFT}" y="{bar_y}" width="{width:.1f}" height="13" '
                    f'fill="{SERIES[place][1]}"/>'
                    f'<text x="{LEFT + width + 6:.1f}" y="{bar_y + 11}">{rate / 1e9:.3g}</text>'
                )
    return "\n".join([*parts, "</svg>\n"])
