"""Decision trees and Duce, after Assignment 2 of COMP3411/9814 at UNSW, Term 1 2021."""
