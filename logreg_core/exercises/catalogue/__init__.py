"""Every exercise, by name. Each module here holds those of one notebook."""

from . import nb00, nb01, nb02, nb03, nb04, nb05, nb06, nb07, nb08, nb09

EXERCISES = {
    exercise.name: exercise
    for module in (nb00, nb01, nb02, nb03, nb04, nb05, nb06, nb07, nb08, nb09)
    for exercise in module.EXERCISES
}
